"""The kinds of entry that only a cage has."""
