"""The geometry of a map of 1 m squares."""
