"""Runs inside the transaction of the connection that the caller gives."""

from alembic import context

from models import Game

context.configure(
    connection=context.config.attributes["connection"], target_metadata=Game.metadata, render_as_batch=True
)
with context.begin_transaction():
    context.run_migrations()
