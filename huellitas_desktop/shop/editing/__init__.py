"""Changes made by hand to what is stored."""
