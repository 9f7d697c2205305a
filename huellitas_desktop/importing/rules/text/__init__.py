"""Rules that rewrite text."""
