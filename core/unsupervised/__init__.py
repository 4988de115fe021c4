"""Learning with few labels or none: label spreading, k-means and association rules."""
