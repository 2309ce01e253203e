"""Werewolf on one device. The test learns each role as its player does, behind the cover."""

import re

import pytest

from tests.pocket.phones import HOME

FIVE = ["Ana", "Ben", "Cy", "Di", "Eli"]
TASKS = {"pass for a villager": "werewolf", "this card says": "seer", "Find the werewolves": "villager"}


def look(device, name):
    """Holding the cover's button is the player's first touch."""
    device.sees(f"Pass to {name}")
    with device.holding(f"I am {name}"):
        card = device._until(lambda now: any(task in now for task in TASKS), "a card").shot("werewolf-pocket-card").text
    device.taps += 1
    device.sees(f"For {name}'s eyes only")
    assert not any(task in device.text for task in TASKS)
    return card


def role_on(card):
    return next(role for task, role in TASKS.items() if task in card)


@pytest.mark.long
def test_five_play_to_the_end_on_one_device(host, phone):
    device = phone.open(host.url).opened().sees(HOME).tap("Werewolf").seat(*FIVE)
    device.sees("Suggested for 5 players").tap("Start").sees("Waiting for 5 picks").shot("werewolf-pocket-night")

    # The deal is a real one. The werewolf goes for a neighbour, and all the others suspect Ana.
    roles, picks = {}, {}
    device.tap("Pass the device").shot("werewolf-pocket-cover").counting()
    for seat, name in enumerate(FIVE):
        roles[name] = role_on(look(device, name))
        picks[name] = FIVE[seat - 1] if roles[name] == "werewolf" else "Ana"
        device.tap(picks[name]).sees(f"{picks[name]}, chosen").shot("werewolf-pocket-pick").tap("Hand it in")
    assert device.taps == 3 * 5
    assert sorted(roles.values()) == ["seer", "villager", "villager", "villager", "werewolf"]
    wolf, seer = (next(name for name in FIVE if roles[name] == role) for role in ("werewolf", "seer"))
    living = [name for name in FIVE if name != picks[wolf]]
    device.skips_to("Waiting for 4 votes").sees(f"{picks[wolf]} did not wake up").shot("werewolf-pocket-day")

    device.tap("Look at the cards").counting()
    for name in living:
        card = look(device, name)
        answer = "Ana is a werewolf." if wolf == "Ana" else "Ana is not a werewolf."
        assert (answer in card) == (name == seer)
        device.tap("Cover it")
    assert device.taps == 2 * 4

    device.sees("Waiting for 4 votes").tap("Pass it to vote").counting()
    for name in living:
        device.sees(f"Pass to {name}").tap(f"I am {name}").sees("Who should be voted out?")
        device.tap(wolf).sees(f"{wolf}, chosen").tap("Hand it in")
    assert device.taps == 3 * 4
    device.skips_to("Rematch").sees("The village wins").shot("werewolf-pocket-end")
    device.tap(re.compile("reveal")).sees(f"The werewolf was {wolf}").tap("Next").sees(f"{wolf} went for {picks[wolf]}")
