"""Bytes to cells, and rows to bytes."""
