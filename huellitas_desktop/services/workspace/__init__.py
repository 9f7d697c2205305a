"""Settings, passwords, recipes and backups."""
