"""What speaks for a column's meaning: its header, its content and its arithmetic with others."""
