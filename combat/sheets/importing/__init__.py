"""Reading creatures from files and pasted text. It starts in `importer`."""
