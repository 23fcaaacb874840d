"""Everything about the game. Never imports discord."""
