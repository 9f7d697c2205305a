"""A file of products, which may be our catalogue, a supplier's list or a count."""
