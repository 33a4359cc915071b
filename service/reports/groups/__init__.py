"""Several properties in one currency. Only `stored`, `reports` and `locking` touch the database."""
