"""What each line came to: its discount, its total, and whether the file's own totals agree."""
