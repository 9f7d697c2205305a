"""Turns retailers' specs into the typed fields of a part."""
