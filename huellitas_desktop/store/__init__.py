"""The database: models, migrations, bulk loads and queries, on SQLite and PostgreSQL."""
