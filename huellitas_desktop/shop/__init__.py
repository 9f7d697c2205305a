"""What a shop is. Each part owns its tables, import profile, rules, problems and reports."""
