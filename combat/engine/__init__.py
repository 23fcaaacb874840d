"""What every game shares: the fight, turn order, clock, effects and positions."""
