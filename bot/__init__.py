"""Start-up: the command line, settings and the Discord client."""
