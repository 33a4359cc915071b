"""The checks themselves, which need no database."""
