"""Finds the tables in a document."""
