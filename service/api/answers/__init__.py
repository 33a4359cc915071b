"""Writing answers, and their schemas."""
