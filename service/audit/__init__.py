"""Searches, verification, seals and the evidence export."""
