"""Text, numbers, money and dates: as columns, as people type them and as they see them."""
