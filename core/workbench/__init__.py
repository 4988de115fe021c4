"""Comparing models on a table, explaining one, using it, and taking it home."""
