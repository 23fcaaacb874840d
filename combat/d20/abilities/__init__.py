"""d20's rules for abilities: casting, saves, touch attacks and spell resistance."""
