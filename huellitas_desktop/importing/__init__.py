"""Any document to a change set. It knows no kind: each brings a profile. Start at `run`."""
