"""Cleaning rules that suit any kind. A new file with a titled rule needs no registering."""
