"""Huellitas Desktop: gets a shop's messy files into its database."""
