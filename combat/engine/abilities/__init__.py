"""The one interpreter of abilities, for both games. Each game adds its own `AbilityRules`."""
