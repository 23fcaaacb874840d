"""What a turn allows, what happens as it begins and ends, and its buttons."""
