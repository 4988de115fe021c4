"""How categories, text, pictures and sound become numbers, and numbers become more."""
