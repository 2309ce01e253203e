"""The `companion` command. Each sub-command imports what it needs, so `play` loads neither Flet nor the database."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.cli import archive, pack, players, restore, stats
from companion.cli.common import DatabaseFile
from companion.engine.errors import Refusal, require

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@cli.callback(invoke_without_command=True)
def host(
    context: typer.Context,
    host: Annotated[str | None, typer.Option(help="Listen on this address only, and use it in links.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8550,
    db: DatabaseFile = None,
    browser: Annotated[bool, typer.Option(help="Open the app in this computer's browser.")] = True,
    window: Annotated[bool, typer.Option("--window", help="Open the app in a native window.")] = False,
) -> None:
    """A game-master's app for games played on a real table. With no command, it hosts the app."""
    if context.invoked_subcommand is None:
        from companion.host.command import serve

        serve(host, port, db, "window" if window else "browser" if browser else None)


@cli.command()
def play(
    file: Annotated[Path, typer.Argument(help="JSON Lines: a set-up line, then one move a line.")],
    each: Annotated[bool, typer.Option("--each", help="Print the view after the set-up and every move.")] = False,
    name: Annotated[str | None, typer.Option("--as", metavar="NAME", help="Print this player's view.")] = None,
    as_table: Annotated[bool, typer.Option("--as-table", help="Print the public view.")] = False,
) -> None:
    """Run a script of moves without storing it, and print the final view as JSON."""
    from companion.engine.model import REFEREE, TABLE, find_player
    from companion.engine.names import quoted
    from companion.engine.script import run_script
    from companion.files import read_text
    from companion.games import GAMES

    require(name is None or not as_table, "Choose one of --as and --as-table.")
    seated, view = name is None, {}
    # Not splitlines(), which also breaks at characters that JSON allows inside a string.
    for game in run_script(GAMES, read_text(file).replace("\r\n", "\n").replace("\r", "\n").split("\n")):
        player = None if name is None else find_player(game.names, name)
        seated = seated or player is not None
        # Someone who joins late watches as the table until then.
        view = game.view(player or (TABLE if as_table or name is not None else REFEREE))
        if each:
            print(json.dumps(view))
    require(seated, f"Nobody called {quoted(name)} is at this table.")
    if not each:
        print(json.dumps(view))


@cli.command()
def pocket(out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write the site to.")]) -> None:
    """Write the pocket edition: static files that run the whole app in a phone's browser, with no computer."""
    from companion.host.pocket.build import build

    size = build(out, lambda step: print(step, file=sys.stderr, flush=True))
    print(f"The pocket edition is in {out}. A first visit downloads about {size / 1e6:.0f} MB.")
    print("Put that folder on any HTTPS host, or try it here with a web server on localhost.")


cli.command()(archive.export)
cli.command("import")(archive.import_)
cli.command()(archive.verify)
cli.command()(stats.stats)
cli.command()(restore.restore)
cli.add_typer(players.players)
cli.add_typer(pack.pack)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        sys.exit(cli(standalone_mode=False) or 0)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
    except typer.Abort:
        sys.exit(130)
    except typer.TyperException as error:
        print(f"{error.format_message()} See --help.", file=sys.stderr)
    sys.exit(2)
