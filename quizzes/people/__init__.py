"""Accounts, and the names and codes that open them."""
