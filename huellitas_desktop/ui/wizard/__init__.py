"""The import wizard: File, Columns, Clean, Review, Result."""
