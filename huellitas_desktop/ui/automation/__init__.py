"""The Automation page, and the clock behind it."""
