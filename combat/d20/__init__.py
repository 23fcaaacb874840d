"""Third-edition d20."""
