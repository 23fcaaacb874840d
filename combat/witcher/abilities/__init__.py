"""The Witcher's rules for abilities: casting, defences, shields and potions."""
