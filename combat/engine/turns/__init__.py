"""Initiative, whose turn it is, ambushes, and the buttons that a turn offers."""
