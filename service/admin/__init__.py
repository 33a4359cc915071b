"""Setting up properties and tables."""
