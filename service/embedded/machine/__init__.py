"""Accounts, folders, locks, logs and ports."""
