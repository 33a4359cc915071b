"""Seeded samples of entries, which anyone can draw again from the database or from an evidence file."""
