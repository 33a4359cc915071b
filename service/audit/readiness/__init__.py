"""Whether a period can be locked, and what a controller would want to know first."""
