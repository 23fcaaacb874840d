"""From an interaction to its one reply."""
