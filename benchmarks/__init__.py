"""Speed as ratios from one run: this app beside the usual way of doing the same job."""
