"""The central types. No Qt, no database, no network."""
