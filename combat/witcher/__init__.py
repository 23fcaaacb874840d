"""The Witcher TRPG."""
