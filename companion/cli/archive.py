"""`companion export`, `import` and `verify`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.common import DatabaseFile, counted, missing, opened, whole_file
from companion.engine.errors import Refusal
from companion.files import reading

ARCHIVE_ENDINGS = (".json", ".json.txt", ".archive", ".backup", ".bak", ".new", ".old", ".tmp")

ArchiveFile = Annotated[Path, typer.Argument(help="An archive from `companion export` or the app.")]


def export(
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .csv, .xlsx or .bgsplay file gets only the results.")],
    db: DatabaseFile = None,
) -> None:
    """Write everything stored as one JSON archive."""
    from companion.storage.exchange import archive_export, results

    if absence := missing(db):
        raise Refusal(f"{absence} There is nothing to export.")
    writers = {".csv": results.as_csv, ".xlsx": results.as_xlsx, ".bgsplay": results.as_bgsplay}
    as_results = writers.get(out.suffix.lower())
    with opened(db, only_reads=True) as database, whole_file(out, database.path) as file:
        if as_results:
            plays = database.read_now(results.plays)
            file.write(as_results(plays))
            said = f"Exported the results of {counted(len(plays), 'finished game')}."
        else:
            _require_an_archives_name(out)
            said = str(database.read_now(archive_export.write_archive, file).words)
    print(said)


def _require_an_archives_name(path: Path) -> None:
    """The archive holds every secret, so it must never pass for a table or a document."""
    # A date or a version after a full stop promises nothing.
    is_ending = re.fullmatch(r"\.(7z|[a-z]{2,}\d?)", path.suffix, re.IGNORECASE)
    if is_ending and not path.name.lower().endswith(ARCHIVE_ENDINGS):
        raise Refusal(
            f"Companion writes no {path.suffix} files. End the name in .json for the archive, which holds every secret,"
            " or in .csv, .xlsx or .bgsplay for the results."
        )


def import_(file: ArchiveFile, db: DatabaseFile = None) -> None:
    """Add what is new in an archive. Nothing that is stored is lost."""
    import asyncio

    from companion.storage.exchange.archive_checks import read_archive
    from companion.storage.exchange.archive_import import import_archive

    with reading(file) as source:
        archive = read_archive(source)
    with opened(db) as database:
        report = asyncio.run(import_archive(database, archive, file.name))
    print(report.words, *report.notes, sep="\n")


def verify(file: ArchiveFile) -> None:
    """Check an archive's digital draws against their seeds. The exit status is 1 if one was altered."""
    from companion.storage.exchange.archive_format import read_shapes
    from companion.storage.journal.fairness import check_game

    with reading(file) as source:
        games = [check_game(game) for game in read_shapes(source).games]
    for game in games:
        print(f"{game.code}  {counted(game.draws, 'draw')}  hash {' then '.join(game.hashes)}")
    if faults := [fault for game in games for fault in game.faults]:
        print(*faults, "This archive has been altered.", sep="\n")
        raise typer.Exit(1)
    draws = counted(sum(game.draws for game in games), "digital draw")
    print(f"Checked {draws} in {counted(len(games), 'game')}: each follows from its seed, and each seed fits its hash.")
