"""Homework, tests, sets of hands and worksheets, and their marks."""
