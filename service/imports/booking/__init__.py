"""Hands compared with the books, and recorded."""
