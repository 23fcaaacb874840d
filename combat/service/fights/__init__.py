"""Playing, saving, undoing, reading back and exporting fights."""
