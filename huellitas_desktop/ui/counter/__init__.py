"""The counter: jobs that are done with a scanner and a keyboard."""
