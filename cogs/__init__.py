"""Everything Discord: commands, buttons, cards and translations."""
