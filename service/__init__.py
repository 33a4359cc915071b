"""Pitbook: the accounting service for a casino's baccarat tables."""
