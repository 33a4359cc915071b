"""Days added up into reports, and locking a period."""
