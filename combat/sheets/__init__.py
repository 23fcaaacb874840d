"""The sheet model, and the ways into and out of it."""
