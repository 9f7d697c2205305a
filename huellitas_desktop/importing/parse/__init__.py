"""Reads text as numbers, dates and currencies."""
