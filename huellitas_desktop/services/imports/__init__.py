"""Previewing and loading files."""
