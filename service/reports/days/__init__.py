"""One gaming day: summing it, closing it, and its revisions."""
