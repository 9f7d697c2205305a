"""Writes our prices into a till's or a web shop's own export, and changes nothing else in it."""
