"""Each database's own ways: connections, locks and bulk transfers."""
