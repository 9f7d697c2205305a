"""The verbs that both front ends call. Each opens its own connection, on the calling thread."""
