"""The local PostgreSQL and Redis."""
