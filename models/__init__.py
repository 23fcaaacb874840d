"""Tables and the store. Knows no rules."""
