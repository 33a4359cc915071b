"""Days, months and quarters, and the forms that they are read in."""
