"""PostgreSQL: connections, migrations, named queries and the journal's append."""
