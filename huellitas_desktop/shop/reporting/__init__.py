"""What reports are made with, and those that suit any kind."""
