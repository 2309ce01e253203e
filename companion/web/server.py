"""The web server: the API, the seat pages and, where it is installed, the Flet app."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from fastapi import FastAPI

from companion.tables.room import Room

Lifespan = Callable[[FastAPI], AbstractAsyncContextManager[None]]


def create_server(room: Room, lifespan: Lifespan | None = None) -> FastAPI:
    server = FastAPI(title="Companion", lifespan=lifespan, docs_url=None, redoc_url=None)

    @server.get("/api/health")
    async def health() -> dict[str, str]:
        return {"status": "ready"}

    return server
