"""The `pitbook` command."""
