"""`companion export`, `import` and `verify`."""

from pathlib import Path
from typing import Annotated

import typer

from companion.commands.common import DatabaseFile, missing, opened, whole_file
from companion.engine.errors import Refusal
from companion.engine.words import counted
from companion.files import read_bytes

ArchiveFile = Annotated[Path, typer.Argument(help="An archive from `companion export` or the app.")]


def export(
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .csv or .bgsplay file gets only the results.")],
    db: DatabaseFile = None,
) -> None:
    """Write everything stored as one JSON archive."""
    from companion.storage import archive_export, results

    if absence := missing(db):
        raise Refusal(f"{absence} There is nothing to export.")
    as_results = {".csv": results.as_csv, ".bgsplay": results.as_bgsplay}.get(out.suffix.lower())
    with opened(db, only_reads=True) as database, whole_file(out, database.path) as file:
        if as_results:
            plays = database.read_now(results.plays)
            file.write(as_results(plays))
            said = f"Exported the results of {counted(len(plays), 'finished game')}."
        else:
            said = database.read_now(archive_export.write_archive, file).words
    print(said)


def import_(file: ArchiveFile, db: DatabaseFile = None) -> None:
    """Add what is new in an archive. Nothing that is stored is lost."""
    from companion.storage.archive_format import LARGEST_ARCHIVE, read_archive
    from companion.storage.archive_import import merge_archive

    archive = read_archive(read_bytes(file, LARGEST_ARCHIVE))
    with opened(db) as database:
        report = database.write_now(merge_archive, archive)
    print(report.words, *report.notes, sep="\n")


def verify(file: ArchiveFile) -> None:
    """Check an archive's digital draws against their seeds. The exit status is 1 if one was altered."""
    from companion.storage.archive_format import LARGEST_ARCHIVE, read_shapes
    from companion.storage.fairness import check_game

    games = [check_game(game) for game in read_shapes(read_bytes(file, LARGEST_ARCHIVE)).games]
    for game in games:
        print(f"{game.code}  {counted(game.draws, 'draw')}  hash {' then '.join(game.hashes)}")
    if faults := [fault for game in games for fault in game.faults]:
        print(*faults, "This archive has been altered.", sep="\n")
        raise typer.Exit(1)
    draws = counted(sum(game.draws for game in games), "digital draw")
    print(f"Checked {draws} in {counted(len(games), 'game')}: each follows from its seed, and each seed fits its hash.")
