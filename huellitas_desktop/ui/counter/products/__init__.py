"""A product's card, and the dialogs that add a product or teach a code."""
