"""The shop's rows and their journal, for any schema."""
