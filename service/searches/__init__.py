"""Finding hands, exceptions and patrons' lines across tables."""
