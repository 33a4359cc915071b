"""Verification and evidence."""
