"""Reads what a caller sends, within the limits."""

import asyncio
from typing import Any

from starlette.requests import ClientDisconnect, Request

from companion.engine.errors import Malformed
from companion.engine.messages import message
from companion.engine.model import parse_json
from companion.web import limits
from companion.web.faults import TooLarge, TooSlow


async def read_body(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(limits.PATIENCE_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.BODY_BYTES:
                    raise TooLarge(message("A request's body has at most {most:,} bytes.", most=limits.BODY_BYTES))
    except (TimeoutError, ClientDisconnect):
        raise TooSlow(message("The request's body did not all arrive.")) from None
    return bytes(body)


def read_json(text: bytes) -> Any:
    data = parse_json(text)
    level = [data]
    for _ in range(limits.NESTING + 1):
        holders = [item for item in level if isinstance(item, dict | list)]
        if not holders:
            return data
        level = [item for holder in holders for item in (holder.values() if isinstance(holder, dict) else holder)]
    raise Malformed(f"This JSON is nested more than {limits.NESTING} deep.")


def checked_key(key: str) -> str:
    if len(key) > limits.IDEMPOTENCY_KEY_LENGTH:
        raise Malformed(f"An idempotency key has at most {limits.IDEMPOTENCY_KEY_LENGTH} characters.")
    return key
