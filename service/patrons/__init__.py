"""Ratings and surveillance."""
