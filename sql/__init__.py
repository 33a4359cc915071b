"""Numbered migrations and named queries, shipped as package data."""
