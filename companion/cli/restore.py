"""`companion restore`."""

from typing import Annotated

import typer

from companion.cli.common import DatabaseFile


def restore(
    name: Annotated[
        str | None, typer.Argument(help='A backup\'s name, or "latest". Leave it out to list them.')
    ] = None,
    db: DatabaseFile = None,
) -> None:
    """List the automatic backups, or go back to one. What it replaces is kept."""
    from companion.storage import backups, restoring
    from companion.storage.location import usual_path

    path = db or usual_path()
    if name is None:
        found = backups.listed(path)
        for backup in found:
            print(f"{backup.when}  {backup.size / 2**20:7.1f} MB  {backup.name}")
        print("To go back to one, give its name to this command." if found else f"There is no backup of {path}.")
        return
    backup = restoring.find(path, name)
    kept = restoring.restore_file(path, backup.name)
    print(f"Went back to the backup of {backup.when}." + (f" What was there is kept as {kept}" if kept else ""))
