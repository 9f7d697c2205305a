"""The jobs at the counter: receive, order, count, look up and label."""
