"""The ability language: reading a line into an `Ability`, and writing one back."""
