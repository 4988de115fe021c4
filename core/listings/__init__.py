"""Short standalone scripts that print the numbers of a lesson as it stands."""
