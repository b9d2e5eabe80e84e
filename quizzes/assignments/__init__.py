"""Assignments: setting them, answering them, and their marks."""
