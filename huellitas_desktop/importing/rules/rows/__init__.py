"""Rules that hold, skip or point out rows."""
