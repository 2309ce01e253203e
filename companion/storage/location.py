"""Where the database is kept when nobody names a file."""

import os
import shutil
import sqlite3
import sys
from pathlib import Path

from companion.engine.errors import Refusal
from companion.storage import backups

NAME = "companion.db"


def usual_path() -> Path:
    # Imported here because the pocket edition has no use for it, and leaves it out.
    import platformdirs

    usual = platformdirs.user_data_path("Companion", appauthor=False) / NAME
    return _on_windows(usual) if sys.platform == "win32" else usual


def _on_windows(usual: Path) -> Path:
    """Windows diverts what the Store's Python writes in AppData to a folder that is deleted with that Python."""
    safe = Path.home() / "Saved Games" / "Companion" / NAME
    # Whichever Python runs this, so that the games are found again after the Store's is uninstalled.
    if safe.exists():
        return safe
    if not usual.exists():
        return safe if "PythonSoftwareFoundation" in sys.base_prefix else usual
    if "LocalCache" not in Path(os.path.realpath(usual)).parts:
        return usual
    _bring_along(usual, safe)
    return safe


def _bring_along(old: Path, new: Path) -> None:
    """The old file is left as it is."""
    draft = new.with_name(f"{new.name}.unfinished")
    try:
        new.parent.mkdir(parents=True, exist_ok=True)
        if backups.folder_of(old).is_dir():
            shutil.copytree(backups.folder_of(old), backups.folder_of(new), dirs_exist_ok=True)
        draft.unlink(missing_ok=True)
        backups.copy(old, draft)
        draft.replace(new)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"Cannot copy the games from {old} to {new}: {error}. Choose a file with --db.") from None
