"""From a figure down to the entries that it adds up, each with its share."""
