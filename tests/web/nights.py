"""A night's guests, as browsers without a page."""

import re
from html import unescape

from tests.web.hosting import bearer


async def begin(site):
    reply = await site.http.post("/api/nights", headers=bearer(site.key))
    assert reply.status_code == 201, reply.text
    return reply.json()["code"]


async def shown(site, code):
    return (await site.http.get(f"/api/nights/{code}")).json()


async def end(site, code):
    reply = await site.http.post(f"/api/nights/{code}/end", headers=bearer(site.key))
    assert reply.status_code == 200, reply.text
    return reply.json()


async def knock(site, code, name, phone=None, **more):
    """The reply to the form, which leads to a seat, to the wait for the referee, or back with a refusal."""
    phone = phone or site.browser()
    await phone.get(f"/join/{code}")
    return await phone.post(f"/join/{code}", data={"name": name, **more})


async def join(site, code, name, phone=None, **more):
    reply = await knock(site, code, name, phone, **more)
    assert reply.headers.get("location", "").startswith("/seat/"), fault(reply)
    return reply.headers["location"].removeprefix("/seat/")


def fault(reply):
    found = re.search(r'id="fault"[^>]*>(.*?)</p>', reply.text)
    return unescape(found[1]) if found else None


async def won_by(site, winner, players, game="basic"):
    code, _ = await site.start(game, players)
    await site.play(code, {"do": "stop", "winners": [winner]})
    return code
