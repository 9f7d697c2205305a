"""What order lines and sale lines share."""
