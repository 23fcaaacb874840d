"""Makes the embeds that show fights, events and sheets, in one language."""
