"""Decides the kind, and which column feeds each field."""
