"""What is on hand: counts, movements, and the ledger over them and the lines."""
