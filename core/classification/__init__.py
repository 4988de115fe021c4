"""Classifiers, and the labelled points that they learn from."""
