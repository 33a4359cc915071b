"""What terminals and supervisors call."""
