"""Suppliers' terms and links, and the saved markups."""
