"""Admission, logs and metrics."""
