"""Character sheets: the model, typed stats, and importing and exporting."""
