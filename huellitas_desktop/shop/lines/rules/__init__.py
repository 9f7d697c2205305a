"""The rules that users can add to order and sale lines."""
