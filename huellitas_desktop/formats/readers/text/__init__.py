"""Tables and lists that are written as text."""
