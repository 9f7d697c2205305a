"""Motors and the like, with their specs."""
