"""Reading and writing typed stats. The entry points are in `combat.sheets.stats`."""
