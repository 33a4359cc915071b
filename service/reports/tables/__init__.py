"""One table's shifts and shoes, and the pit as it stands."""
