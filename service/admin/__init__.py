"""Properties, tables and keys."""
