"""HP, conditions, wounds and armour."""
