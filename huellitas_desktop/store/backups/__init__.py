"""The backup file, and copying between databases."""
