"""Electronic invoices, each read as a delivery."""
