"""The products, the codes and names that they go by, and the one matcher."""
