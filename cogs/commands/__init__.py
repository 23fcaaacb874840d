"""The slash commands. Each builds an action, or asks the service a question, and nothing more."""
