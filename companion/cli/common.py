"""What the commands that use the database share."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from companion.engine.errors import Refusal, require
from companion.engine.names import quoted

if TYPE_CHECKING:
    from companion.storage.database import Database

DatabaseFile = Annotated[Path | None, typer.Option("--db", metavar="FILE", help="The database, if not the usual one.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="The file's code page, such as cp1250.")]


def counted(count: int, noun: str) -> str:
    """The command line is always in English."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


@contextmanager
def advising_on_encoding(data: bytes) -> Iterator[None]:
    """Where a file's code page is in doubt, the refusal shows what the likeliest ones would give."""
    from companion.storage.exchange.sheets import EncodingNeeded, code_page_samples

    try:
        yield
    except EncodingNeeded as fault:
        readings = [f"{name} gives {quoted(sample)}" for name, sample in code_page_samples(data).items()]
        raise Refusal(f"{fault} Or use --encoding: {'; '.join(readings[:4])}.") from None


@contextmanager
def opened(path: Path | None, only_reads: bool = False) -> Iterator["Database"]:
    from companion.storage.database import Database

    with closing(Database(path, only_reads=only_reads)) as database:
        yield database


def missing(path: Path | None) -> str | None:
    """What to say if there is no database. A command that only reads must not make one."""
    from companion.storage.location import usual_path

    path = path or usual_path()
    try:
        if path.stat().st_size:
            return None
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        raise Refusal(f"Cannot use the database {path}: {error.strerror}.") from None
    return f"There is no database at {path} yet."


def is_there(path: Path | None) -> bool:
    if absence := missing(path):
        print(absence, file=sys.stderr)
    return absence is None


@contextmanager
def whole_file(path: Path, database: Path) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all, and never in the place of a database."""
    try:
        target = Path(os.path.realpath(path))
        ours = {Path(os.path.realpath(database) + suffix) for suffix in ("", "-wal", "-shm", "-journal")}
        require(target.is_file() or not target.exists(), f"Cannot write {path}: it is not an ordinary file.")
        require(target not in ours and not _is_database(target), f"{path} is a database. Choose another --out.")
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".unfinished-") as scratch:
            with (draft := Path(scratch, "draft")).open("wb") as out:
                yield out
                out.flush()
                os.fsync(out.fileno())
            draft.replace(target)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None


def _is_database(path: Path) -> bool:
    if not path.exists():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
