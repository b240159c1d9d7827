"""Making a backup beside a live server, and putting one back. All raise StartupError."""

import os
import shutil
import sqlite3
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from ...errors import DatabaseInUseError, StartupError
from .admin import open_existing
from .file import (
    COMPANIONS,
    LOCK,
    back_up,
    beside,
    check_ours,
    copy_access,
    explained,
    locked,
    scratch_file,
    unused_name,
)

FOLDER = "Choose a folder that exists, has room, and is this user's."
_CHUNK_BYTES = 1024 * 1024
_ANOTHER_BACKUP = "Nothing was changed. Try another backup."


def save_backup(path: Path, target: Path) -> None:
    with open_existing(path) as db:
        reserved = [beside(path.resolve(), ending) for ending in (*COMPANIONS, LOCK)]
        if os.path.lexists(target) or Path(os.path.realpath(target)) in reserved:
            raise StartupError(refusal_to_overwrite(target))
        try:
            back_up(db, target)
        except (OSError, sqlite3.OperationalError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StartupError(f"Can't write {target}: {cause}. {FOLDER}") from None


def stream_backup(path: Path) -> Generator[bytes]:
    with open_existing(path) as db, scratch_file(path) as copy:
        copy.unlink()  # only its name is wanted
        back_up(db, copy)
        yield from chunks_of(copy)


def chunks_of(path: Path) -> Generator[bytes]:
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk


def refusal_to_overwrite(target: Path) -> str:
    return f"{target} is taken, and a backup replaces nothing. Name a new file."


def restore_backup(path: Path, source: BinaryIO, name: str) -> Path | None:
    """Returns where the database that was there, sound or not, is now kept."""
    path = Path(os.path.realpath(path))
    try:
        with locked(path), explained(path), scratch_file(path) as copy:
            if path.exists() and not path.is_file():
                raise StartupError(f"{path} is not a file. Name the database with --db.")
            with copy.open("wb") as file:
                shutil.copyfileobj(source, file)
                file.flush()
                os.fsync(file.fileno())
            check_sound(copy, name)
            copy_access(path, copy)
            kept = _set_aside(path)
            copy.replace(path)
            return kept
    except DatabaseInUseError:
        raise StartupError(f"A server is using {path}. Stop it, then restore.") from None


def check_whole(backup: Path) -> None:
    """A database that was in use, or was copied with its WAL, is not all in the one file."""
    with suppress(OSError):
        if (wal := beside(backup, "-wal")).stat().st_size:
            fix = f"Make one file of them with `throwdown admin backup NEW --db {backup}`."
            raise StartupError(f"The latest part of {backup} is in {wal}. {fix}")


def check_sound(copy: Path, name: str) -> None:
    if copy.stat().st_size == 0:
        raise StartupError(f"{name} is empty. {_ANOTHER_BACKUP}")
    try:
        check_ours(copy, _ANOTHER_BACKUP)
        with closing(sqlite3.connect(copy)) as db:
            (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    except StartupError as error:
        raise StartupError(str(error).replace(str(copy), name)) from None
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise StartupError(f"{name} is damaged: {verdict.splitlines()[-1]}. {_ANOTHER_BACKUP}")


def _set_aside(path: Path) -> Path | None:
    """The WAL goes with its database: left behind, it would be replayed over the backup."""
    kept = unused_name(path, ".replaced")
    for ending in (*COMPANIONS, ""):
        with suppress(FileNotFoundError):
            beside(path, ending).replace(beside(kept, ending))
    return kept if kept.exists() else None
