"""What several pages use that knows of the shop."""
