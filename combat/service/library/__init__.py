"""Saved characters, creatures and encounters."""
