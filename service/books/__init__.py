"""The books, as pure functions: each kind of entry, its postings and figures, and the hash chain."""
