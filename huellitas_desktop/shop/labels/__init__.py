"""What goes on the shelves and in the price list."""
