"""The rules that users can add to what suppliers send."""
