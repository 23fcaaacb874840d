"""Reading and writing typed stats. Other packages use it through `combat.sheets.stats`."""
