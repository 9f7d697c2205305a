"""This computer's copy of the large tables, column by column, for reports and for Data."""
