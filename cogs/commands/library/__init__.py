"""The commands for saved characters, creatures and encounters."""
