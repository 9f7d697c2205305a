"""One view for each job."""
