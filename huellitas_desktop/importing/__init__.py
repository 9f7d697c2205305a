"""Any document to a change set. It knows no kind: each brings an `ImportProfile`. Start at `run`."""
