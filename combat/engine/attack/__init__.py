"""What attacks and spells have in common in every game."""
