"""The answers about a file, and keeping them for the next one."""
