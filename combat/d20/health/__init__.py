"""HP, conditions, and damage from outside an attack."""
