"""A table: a book that also has rules, shoes and shifts."""
