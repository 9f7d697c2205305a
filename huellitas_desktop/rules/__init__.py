"""Cleaning rules and checks, one job a file. A kind lists those that it applies."""
