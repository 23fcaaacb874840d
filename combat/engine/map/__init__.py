"""Positions, moving, doors, and editing the map."""
