"""Creatures that play themselves. They choose ordinary actions, so there is no rule of a game here."""
