"""HP, STA, effects, and how effects change a roll."""
