"""The one write path, and reading a table's state."""
