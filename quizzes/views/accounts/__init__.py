"""Signing up and in, settings, and a person's own data."""
