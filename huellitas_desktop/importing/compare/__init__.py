"""Lays a file's rows over the stored ones."""
