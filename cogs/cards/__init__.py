"""Facts into embeds, in one reader's language."""
