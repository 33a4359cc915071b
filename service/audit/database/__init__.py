"""Verifying, rebuilding and exporting the database."""
