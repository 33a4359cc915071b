"""The kinds of entry that every book has."""
