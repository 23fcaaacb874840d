"""Reading the files of other tools and books."""
