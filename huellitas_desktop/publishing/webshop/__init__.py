"""The Huellitas web shop's own tables, which are never altered and never deleted from."""
