"""Rows gathered into hands."""
