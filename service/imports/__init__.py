"""Reading hand logs, and booking the hands that the books lack."""
