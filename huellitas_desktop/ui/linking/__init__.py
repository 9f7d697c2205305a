"""Links other people's items to our products."""
