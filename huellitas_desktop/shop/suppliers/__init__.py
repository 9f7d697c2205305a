"""Who sells to the shop: their price lists, terms and offers."""
