"""A seat page is no heavier in any language than it was when there was only English."""

import json
import re

import pytest

from companion.engine.chance import Seed
from companion.engine.language import offered_languages
from tests.contract.bots import NAMES

pytestmark = pytest.mark.anyio

# In bytes, at an order in Suburban Assassin with this many players: the page as it is sent, and its socket's first
# frame, which is all that a phone loads before it is usable.
SENT = {3: 25_562, 12: 32_310}
SCRIPT_AND_STYLE = 49_416


@pytest.mark.parametrize("players", SENT)
async def test_a_seat_page_is_no_heavier_in_any_language(site, monkeypatch, players):
    monkeypatch.setattr(Seed, "fresh", lambda: Seed(b"always the same"))
    _, tokens = await site.start("suburban-assassin", NAMES[:players], guided=True)
    token, weights = tokens[NAMES[0]], {}
    for language in offered_languages():
        headers = {"Accept-Language": language.tag, "Accept-Encoding": "gzip"}
        page = await site.http.get(f"/seat/{token}", headers=headers)
        assert f'<html lang="{language.tag}">' in page.text
        # Nothing else holds the page up.
        assert not re.search(r'<script[^>]* src=|<link rel="stylesheet"', page.text)
        socket = await site.socket("/seat/live", additional_headers=headers)
        await socket.send(json.dumps({"token": token}))
        frame = await socket.recv(decode=False)
        assert b"data-tap" in frame
        inside = "".join(code for _, code in re.findall(r"<(script|style)[^>]*>(.*?)</\1>", page.text, re.DOTALL))
        weights[language.tag] = page.num_bytes_downloaded + len(frame), len(inside.encode())
    assert all(sent <= SENT[players] and code <= SCRIPT_AND_STYLE for sent, code in weights.values()), weights
