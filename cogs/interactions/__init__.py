"""The path of every interaction, from Discord to its handler and back as a reply."""
