"""Builds a table around the mistakes that it should expose."""
