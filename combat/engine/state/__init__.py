"""A fight and its combatants as plain data, and undoing changes to them."""
