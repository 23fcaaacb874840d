"""Writing creatures to files that can be imported again."""
