"""How well each λ predicts rows that it has not seen, and which λ to choose."""

LEAST_ROWS = 5
