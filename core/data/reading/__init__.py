"""The stages of `read_table`: bytes to cells, cells to a header and rows, text to values."""
