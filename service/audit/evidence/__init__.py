"""The evidence file, and verifying it with no database."""
