"""Moving a whole lobby, and so backups of either database. All raise StartupError."""

import os
import shutil
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from ..addresses import PostgresUrl
from ..errors import StartupError
from .admin import place_of
from .sqlite import backups
from .sqlite.admin import lobby_tables


def copy_lobby(source: Path | PostgresUrl, target: Path | PostgresUrl) -> bool:
    """Returns whether a server was using the source, whose later commits are then left behind."""
    tables = lobby_tables()
    with place_of(source).snapshot() as snapshot, place_of(target).filling(tables) as load:
        for table in tables:
            for rows in snapshot.batches(table):
                load(table, rows)
    return snapshot.served


def save_backup(db: Path | PostgresUrl, target: Path) -> None:
    if isinstance(db, Path):
        backups.save_backup(db, target)
        return
    if os.path.lexists(target):
        raise StartupError(backups.refusal_to_overwrite(target))
    with _scratch_folder(target.parent) as folder:
        copy_lobby(db, copy := folder / target.name)
        target.touch(exist_ok=False)
        copy.replace(target)


def stream_backup(db: Path | PostgresUrl) -> Generator[bytes]:
    if isinstance(db, Path):
        yield from backups.stream_backup(db)
        return
    with _scratch_folder() as folder:
        copy_lobby(db, copy := folder / "backup.db")
        yield from backups.chunks_of(copy)


def restore_backup(db: Path | PostgresUrl, source: BinaryIO, name: str) -> Path | None:
    """Returns where the file that was there is now kept. PostgreSQL must have no data."""
    if isinstance(db, Path):
        return backups.restore_backup(db, source, name)
    with _scratch_folder() as folder:
        with (copy := folder / "backup.db").open("wb") as file:
            shutil.copyfileobj(source, file)
        backups.check_sound(copy, name)
        copy_lobby(copy, db)
    return None


@contextmanager
def _scratch_folder(within: Path | None = None) -> Generator[Path]:
    try:
        with TemporaryDirectory(".partial", "throwdown.", within) as folder:
            yield Path(folder)
    except OSError as error:
        where = within or "the temporary folder (TMPDIR)"
        raise StartupError(f"Can't write in {where}: {error.strerror}. {backups.FOLDER}") from None
