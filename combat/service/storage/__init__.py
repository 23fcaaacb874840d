"""The stored formats, drafts, and deleting a user's data."""
