"""Each module has `rows()`, which yields its measurements."""
