"""Looking after the site and its data."""
