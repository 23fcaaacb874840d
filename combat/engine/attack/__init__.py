"""What attacks have in common in every game."""
