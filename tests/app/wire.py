"""A client of Flet's socket with no browser: it keeps what it is sent."""

import asyncio
import json
from contextlib import suppress

import msgpack
from flet.messaging.protocol import MessageAction
from websockets.exceptions import ConnectionClosed

from companion.engine.prompts import SETTLE_SECONDS


class Wire:
    def __init__(self, socket, remembered):
        self.socket, self.remembered, self.patches = socket, remembered, []
        self.listening = asyncio.create_task(self._listen())

    @classmethod
    async def open(cls, socket, route, width=1280, height=800, **remembered):
        wire = cls(socket, {"still": True, "muted": True, **remembered})
        page = {"route": route, "width": width, "height": height}
        await wire.send(MessageAction.REGISTER_CLIENT, session_id="", page_name="", page=page)
        return wire

    async def send(self, action, **body):
        await self.socket.send(b"\0" + msgpack.packb([action.value, body]))

    async def _listen(self):
        with suppress(ConnectionClosed):
            async for frame in self.socket:
                action, body = msgpack.unpackb(frame[1:], strict_map_key=False)
                if action == MessageAction.INVOKE_METHOD.value:
                    result = json.dumps(self.remembered) if body["name"] == "get" else None
                    call = {"control_id": body["control_id"], "call_id": body["call_id"]}
                    await self.send(MessageAction.INVOKE_METHOD, **call, result=result, error=None)
                elif action != MessageAction.REGISTER_CLIENT.value:
                    self.patches.append(body)

    @property
    def text(self):
        return repr(self.patches)

    async def until(self, text):
        async with asyncio.timeout(30):
            while text not in self.text:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return self

    async def tap(self, label):
        """The last control sent that has this label, or holds it, and takes taps."""
        await self.until(label)
        await asyncio.sleep(SETTLE_SECONDS)
        tappable = [found for found in _tappable(self.patches) if label in repr(found[0])]
        await self.send(MessageAction.CONTROL_EVENT, target=tappable[-1][1], name="click", data=None)


def _tappable(node):
    if isinstance(node, dict):
        inner = node.get("content")
        if node.get("on_click"):
            yield node, node["_i"]
        elif node.get("_c") == "Semantics" and isinstance(inner, dict) and inner.get("on_click"):
            yield node, inner["_i"]
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from _tappable(child)
