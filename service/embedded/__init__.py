"""Provisioning and supervising the local servers."""
