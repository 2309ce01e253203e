"""`companion pack`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.common import Encoding, advising_on_encoding, counted

pack = typer.Typer(name="pack", rich_markup_mode=None)


@pack.callback()
def packs() -> None:
    """Killers packs."""


@pack.command()
def check(
    file: Annotated[Path, typer.Argument(help="A pack as CSV, xlsx or JSON.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the pack as JSON.")] = False,
    encoding: Encoding = None,
) -> None:
    """Read a Killers pack and print it as read. Nothing is stored."""
    from companion.files import read_bytes
    from companion.storage.exchange.packs import read_pack
    from companion.storage.exchange.sheets import LARGEST_SHEET

    data = read_bytes(file, LARGEST_SHEET)
    with advising_on_encoding(data):
        found = read_pack(data, file.name, encoding)
    read = found.pack
    if as_json:
        print(json.dumps(read.model_dump()))
        for note in found.notes:
            print(note, file=sys.stderr)
        return
    print(f"{read.name}: {counted(len(read.killers), 'killer')} and {counted(len(read.deck), 'event card')}.")
    for note in found.notes:
        print(note)
    for killer in read.killers:
        print(f"\n{killer.name}: health {killer.health}, attack {killer.attack}, block {killer.block}")
        _describe(killer.skill, killer.effects)
    for card in read.events:
        print(f"\n{card.name}: {counted(card.copies, 'event card')}")
        _describe(card.text, card.effects)
    for button in read.buttons:
        print(f"\nA button for real event cards: {button}")


def _describe(text: str, effects: str) -> None:
    if text:
        print(f"  {text}")
    print(f"  The app applies: {effects}" if effects else "  The referee enters its effects.")
