"""What is kept about runs, files, recipes and publications."""
