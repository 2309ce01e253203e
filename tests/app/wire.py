"""A client of Flet's socket with no browser: it keeps what it is sent, and the page that this adds up to."""

import asyncio
import json
import time
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem

import msgpack
from flet.messaging.protocol import MessageAction
from websockets.exceptions import ConnectionClosed

from companion.engine.prompts import SETTLE_SECONDS
from companion.web.flet_host.serving import page_version


class Wire:
    def __init__(self, socket):
        self.socket, self.patches, self.told = socket, [], []
        self.id, self.received, self.page = None, 0, {}
        self.changed = 0.0
        self.listening = asyncio.create_task(self._listen())

    @classmethod
    async def open(cls, socket, route, width=1280, height=800, in_a_browser=True, languages=(), **remembered):
        wire = cls(socket)
        device = {"settings": {"still": True, "muted": True, **remembered}, "languages": languages}
        if in_a_browser:
            await socket.send(json.dumps({"version": page_version(), "device": device}))
        page = {"route": route, "width": width, "height": height} | ({} if in_a_browser else {"platform": "linux"})
        await wire.send(MessageAction.REGISTER_CLIENT, session_id="", page_name="", page=page)
        return wire

    async def resume(self, socket):
        """Carry on over another socket, as the page's script does."""
        self.listening.cancel()
        self.socket, self.listening = socket, asyncio.create_task(self._listen())
        await socket.send(json.dumps({"version": page_version(), "id": self.id, "received": self.received}))

    async def send(self, action, **body):
        await self.socket.send(b"\0" + msgpack.packb([action.value, body]))

    async def _listen(self):
        with suppress(ConnectionClosed):
            async for frame in self.socket:
                if isinstance(frame, str):
                    self._hear(json.loads(frame))
                    continue
                self.received += 1
                action, body = msgpack.unpackb(frame[1:], strict_map_key=False)
                if action == MessageAction.REGISTER_CLIENT.value:
                    self.page = body["page_patch"]
                    continue
                self.patches.append(deepcopy(body))
                self.changed = time.monotonic()
                if action == MessageAction.PATCH_CONTROL.value:
                    for control in [each for each in controls(self.page) if each["_i"] == body["id"]]:
                        _apply(control, *body["patch"])

    def _hear(self, said):
        self.id = said.get("id", self.id)
        if "device" in said:
            self.received += 1
            self.told.append(said["device"])

    @property
    def text(self):
        return repr(self.patches)

    async def until(self, text):
        async with asyncio.timeout(30):
            while text not in self.text:
                if self.listening.done():
                    self.listening.result()
                await asyncio.sleep(0.01)
        return self

    async def tap(self, label, times=1, wait=SETTLE_SECONDS):
        """The last control on the page that has this label, or holds it, and takes taps."""
        await self.until(label)
        await asyncio.sleep(wait)
        # The guard against slips counts from the screen's last change, which a busy machine delays.
        async with asyncio.timeout(30):
            while (left := self.changed + wait - time.monotonic()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(left)
        tappable = [found for found in tappables(self.page) if label in repr(found[0])]
        for _ in range(times):
            await self.send(MessageAction.CONTROL_EVENT, target=tappable[-1][1], name="click", data=None)

    async def fire(self, target, name="click"):
        await self.send(MessageAction.CONTROL_EVENT, target=target, name=name, data=None)

    def holdable(self):
        """The number of the control that a finger can hold down."""
        return next(control["_i"] for control in controls(self.page) if control.get("on_tap_down"))

    async def type(self, label, text):
        """Into the last text field on the page that has this label, or lies in something that has."""
        await self.until(label)
        field = [found for found in _fields(self.page) if found[0] == label][-1][1]
        await self.send(MessageAction.CONTROL_EVENT, target=field, name="change", data=text)

    async def press(self, key):
        await asyncio.sleep(SETTLE_SECONDS)
        data = {"key": key, "shift": False, "ctrl": False, "alt": False, "meta": False}
        await self.send(MessageAction.CONTROL_EVENT, target=1, name="keyboard_event", data=data)


async def opened(site, route, **remembered):
    return await Wire.open(await site.socket("/ws"), route, **remembered)


async def settled(site, wires):
    """The server shares this event loop, so it is idle once several turns of every queue have brought nothing."""
    quiet, seen = 0, None
    while quiet < 3:
        await asyncio.sleep(0.01)
        await site.room.database.read(lambda _: None)
        await site.room.database.write(lambda _: None)
        for wire in wires:
            await (await wire.socket.ping())
        quiet, seen = quiet + 1 if seen == (now := [len(wire.patches) for wire in wires]) else 0, now


def controls(node):
    """In the page's order."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if type(node) is dict:
            if "_c" in node:
                yield node
            waiting += reversed(node.values())
        elif type(node) is list:
            waiting += reversed(node)


def _apply(control, tree, *operations):
    """A patch numbers the places that it changes, and then replaces, adds, removes and moves things in them."""
    paths = {}

    def number(node, path):
        paths[node[0]] = path
        for key, child in (node[1] if len(node) > 1 else {}).items():
            number(child, [*path, key])

    def place(index):
        return reduce(getitem, paths[index], control)

    number(tree, [])
    for kind, index, key, *rest in operations:
        holder = place(index)
        if kind == 3:
            target = place(rest[0])
            kind, holder, key, rest = 1, target, rest[1], [holder.pop(key)]
        if kind == 2:
            holder.pop(key) if isinstance(holder, list) else holder.pop(key, None)
        elif kind == 1 and isinstance(holder, list):
            holder.insert(key, rest[0])
        else:
            holder[key] = rest[0]


def _fields(node, label=None):
    if isinstance(node, dict):
        label = node.get("label", label)
        if node.get("_c") == "TextField":
            yield label, node["_i"]
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from _fields(child, label)


def tappables(node):
    if isinstance(node, dict):
        inner = node.get("content")
        if node.get("on_click"):
            yield node, node["_i"]
        elif node.get("_c") == "Semantics" and isinstance(inner, dict) and inner.get("on_click"):
            yield node, inner["_i"]
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from tappables(child)
