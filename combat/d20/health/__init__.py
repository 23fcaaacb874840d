"""HP, conditions, and what harm leaves behind."""
