"""Budgets and earlier years, read from a file as people save one."""
