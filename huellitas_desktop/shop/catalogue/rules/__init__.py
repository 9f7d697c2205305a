"""Rules for files of products."""
