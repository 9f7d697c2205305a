"""What the shop orders and receives."""
