"""Predicting from the nearest training points, and finding them."""
