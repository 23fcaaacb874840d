"""What every game shares: the encounter, turn order, clock, effects and positions."""
