"""`companion players`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.common import AsJson, DatabaseFile, Encoding, advising_on_encoding, counted, is_there, opened
from companion.engine.errors import Malformed
from companion.engine.messages import listed
from companion.files import read_bytes

players = typer.Typer(name="players", help="The roster.", rich_markup_mode=None)


@players.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="Text, CSV, xlsx, vCards, or BG Stats' or BoardGameGeek's export.")],
    db: DatabaseFile = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADING", help="The column of names, or its number. Give it twice to add surnames."),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Add people to the roster. Those who are on it already are left as they are."""
    from companion.storage.exchange.roster_files import enrol, read_roster
    from companion.storage.exchange.sheets import ColumnNeeded

    data = read_bytes(file)
    with advising_on_encoding(data):
        try:
            listing = read_roster(data, file.name, column or (), encoding)
        except ColumnNeeded as fault:
            raise Malformed(f"{fault} --column chooses the names' column by its heading or number.") from None
    with opened(db) as database:
        enrolled = database.write_now(enrol, listing, file.name)
    added = enrolled.added
    said = f"Added {counted(len(added), 'player')}: {listed(added)}".removesuffix(".") if added else "Added nobody"
    known = f" {len(enrolled.known)} already on the roster." if enrolled.known else ""
    print(f"{said}.{known}", *enrolled.notes, sep="\n")


@players.command("list")
def list_(db: DatabaseFile = None, as_json: AsJson = False) -> None:
    """Print the roster, in the order in which people were added."""
    from companion.storage.records import roster

    people = []
    if is_there(db):
        with opened(db, only_reads=True) as database:
            people = sorted(database.read_now(roster.everyone), key=lambda person: person.added_at)
    if as_json:
        print(json.dumps([person.model_dump(include={"name", "colour", "archived"}) for person in people]))
        return
    for person in people:
        print(f"{person.name} (archived)" if person.archived else person.name)
