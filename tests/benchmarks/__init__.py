"""Measures Huellitas beside its rivals. Not a test: run `make bench`."""
