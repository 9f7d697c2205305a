"""Turns the words on pages into the rows and columns of one sheet. Start at `sheet`."""
