"""The pages of a PDF or of pictures, beside their rows."""
