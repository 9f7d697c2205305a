"""Shelf prices: markups, pinned products, and changing many at once."""
