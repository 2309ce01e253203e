"""A page's connection outlasts its sockets, and only a choice moves the players' phones."""

import json

import pytest

from companion.web.flet_host import connection
from companion.web.flet_host.serving import page_version
from tests.app.wire import opened, settled

pytestmark = pytest.mark.anyio

CHALLENGE = {"do": "challenge", "target": "Ben"}


@pytest.mark.parametrize("old_socket", ["closed", "still looks open"])
async def test_a_new_socket_brings_exactly_what_was_missed(site, old_socket):
    code, _ = await site.start("basic")
    wires = away, stayed = [await opened(site, f"/table/{code}", key=site.key) for _ in range(2)]
    for wire in wires:
        await wire.until("Ana")
    await settled(site, wires)
    first_id, before = away.id, [len(wire.patches) for wire in wires]
    away.listening.cancel()
    if old_socket == "closed":
        await away.socket.close()
    await site.play(code, CHALLENGE)
    await stayed.until("Who threw higher?")
    await away.resume(await site.socket("/ws"))
    await away.until("Who threw higher?")
    await settled(site, wires)
    assert away.id == first_id
    assert len(away.patches) - before[0] == len(stayed.patches) - before[1]
    await away.tap("Undo")
    await stayed.until("Redo")


async def test_a_page_that_has_missed_too_much_starts_afresh(site, monkeypatch):
    monkeypatch.setattr(connection, "BACKLOG_BYTES", 100)
    code, _ = await site.start("basic")
    wire = await (await opened(site, f"/table/{code}", key=site.key)).until("Ana")
    await settled(site, [wire])
    await wire.socket.close()
    await site.play(code, CHALLENGE)
    await settled(site, [])
    socket = await site.socket("/ws")
    await socket.send(json.dumps({"version": page_version(), "id": wire.id, "received": wire.received}))
    welcome = json.loads(await socket.recv())
    assert welcome["id"] != wire.id and (welcome["received"], welcome["sent"]) == (0, 0)


async def test_a_page_of_another_version_is_told_to_reload(site):
    socket = await site.socket("/ws")
    await socket.send(json.dumps({"version": "older"}))
    assert json.loads(await socket.recv()) == {"reload": True}


@pytest.mark.parametrize("first", ["[]", "{", '{"received": "1"}', b"\0\xc1", b"\0\x92\x03\x80"])
async def test_a_socket_that_talks_nonsense_is_closed(site, first, caplog):
    socket = await site.socket("/ws")
    await socket.send(first)
    assert [frame async for frame in socket] == []
    assert caplog.records == []


@pytest.mark.parametrize(("muted", "played"), [(False, ["coin", "win"]), (True, [])])
async def test_sounds_go_to_the_device_unless_it_is_muted(site, muted, played):
    code, _ = await site.start("sudden-death", ["Ana", "Ben"], guided=True, next_seat=True)
    wire = await opened(site, f"/table/{code}", key=site.key, muted=muted)
    await wire.tap("Flip the coin")
    await wire.until("Rematch")
    await settled(site, [wire])
    assert [told["play"] for told in wire.told if "play" in told] == played


async def test_a_game_that_was_left_open_does_not_call_the_phones_back_by_itself(site, room):
    first, tokens = await site.start("basic")
    await site.view(first, tokens["Ana"])
    await (await opened(site, f"/table/{first}", key=site.key)).until("Ana")
    await settled(site, [])
    second = await room.start({"game": "true-killer", "players": ["Ana", "Ben"]})
    await room.gather(second)

    laptop = await opened(site, f"/table/{first}", key=site.key)
    await laptop.until("These players have moved on")
    await settled(site, [laptop])
    assert (await room.seat(tokens["Ana"]))[0] is second
    await laptop.tap("Play this one")
    await settled(site, [laptop])
    assert (await room.seat(tokens["Ana"]))[0].code == first
