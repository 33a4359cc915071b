"""Keys, people and their sessions."""
