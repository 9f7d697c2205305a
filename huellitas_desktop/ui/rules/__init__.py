"""The list of rules, and the form that each one's options make."""
