"""Controls that know nothing of the shop."""
