"""Tables: reading, describing and preparing them."""
