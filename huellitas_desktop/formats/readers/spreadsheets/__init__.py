"""Files whose cells have types: workbooks old and new, and dBase tables."""
