"""A table's kinds of entry. Each module has a request, which decides, and a body, which is stored."""
