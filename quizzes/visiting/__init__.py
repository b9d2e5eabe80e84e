"""Who is at the browser, what they carry, and how much they may do."""
