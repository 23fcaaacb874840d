"""The terms and numbers of a sheet, and the ready-made sheets."""
