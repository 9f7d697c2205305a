"""Figures worked out from rows, for the window and the command line alike."""
