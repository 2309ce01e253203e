"""The SQLModel tables and their Alembic migrations."""
