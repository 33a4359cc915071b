"""Files of any kind as lines of cells."""
