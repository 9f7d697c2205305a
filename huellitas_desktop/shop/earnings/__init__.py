"""What the shop earns, and what its stock is worth."""
