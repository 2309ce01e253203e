"""`companion players`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from companion.commands.common import AsJson, DatabaseFile, is_there, opened
from companion.files import read_bytes

players = typer.Typer(name="players", help="The roster.", rich_markup_mode=None)


@players.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="Names as text, CSV or xlsx, or an export from BG Stats.")],
    db: DatabaseFile = None,
) -> None:
    """Add people to the roster. Those who are on it already are left as they are."""
    from companion.storage.roster_files import enrol, read_roster

    listing = read_roster(read_bytes(file), file.name)
    with opened(db) as database:
        enrolled = database.write_now(enrol, listing)
    print(enrolled.words, *enrolled.notes, sep="\n")


@players.command("list")
def list_(db: DatabaseFile = None, as_json: AsJson = False) -> None:
    """Print the roster, in the order in which people were added."""
    from companion.storage import roster

    people = []
    if is_there(db):
        with opened(db, only_reads=True) as database:
            people = sorted(database.read_now(roster.everyone), key=lambda person: person.added_at)
    if as_json:
        print(json.dumps([person.model_dump(include={"name", "colour", "archived"}) for person in people]))
        return
    for person in people:
        print(f"{person.name} (archived)" if person.archived else person.name)
