"""Recording, listing, tracing and undoing runs."""
