"""What goes to a printer or a PDF."""
