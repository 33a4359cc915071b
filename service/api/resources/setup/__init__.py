"""What an administrator calls."""
