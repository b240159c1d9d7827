"""The database as a file: telling ours from others, locking, backing up and migrating."""

import logging
import os
import sqlite3
import struct
from collections.abc import Generator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

from ... import migrations
from ..errors import DatabaseInUseError, StartupError

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"Thrw")
_HEADER = struct.Struct(">16s44xi4xi")  # magic, user_version, application_id
_ANOTHER_FILE = "Choose another file with --db."


def read_migrations() -> list[str]:
    """The script at index N takes a database from version N to N + 1."""
    scripts = [entry for entry in files(migrations).iterdir() if entry.name.endswith(".sql")]
    return [entry.read_text("utf-8") for entry in sorted(scripts, key=lambda entry: entry.name)]


def check_ours(path: Path) -> None:
    """Refuse a foreign or newer file by its header alone, since SQLite would write beside it."""
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
    if not header:
        return
    magic, version, application = _HEADER.unpack(header.ljust(_HEADER.size))
    if magic != b"SQLite format 3\0" or application != APPLICATION_ID:
        raise StartupError(f"{path} is not a Throwdown database. {_ANOTHER_FILE}")
    _check_version(path, version)


@contextmanager
def claim(path: Path) -> Generator[None]:
    """Be the only server on this database, creating its folder if need be."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            check_ours(path)
        for needed in (path.parent, path):
            if needed.exists() and not os.access(needed, os.W_OK):
                raise PermissionError(0, "Permission denied", str(needed))
        lock = FileLock(f"{path.resolve()}.lock", blocking=False)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def explained(path: Path) -> Generator[None]:
    """Turn what can go wrong with the file into a StartupError that names the fix."""
    try:
        yield
    except Timeout:
        fix = "Stop that one, or choose another file with --db."
        raise DatabaseInUseError(f"Another server is using {path}. {fix}") from None
    except PermissionError as error:
        user = os.getuid() if hasattr(os, "getuid") else "USER"
        fix = f"Hand it over with `chown -R {user} {path.parent}`, or use --db to go elsewhere."
        raise StartupError(f"This user may not write to {error.filename}. {fix}") from None
    except OSError as error:
        raise StartupError(f"Can't use {path}: {error.strerror}. {_ANOTHER_FILE}") from None
    except sqlite3.OperationalError as error:
        fix = "Check that its disk has room, and that no other program holds it."
        raise StartupError(f"Can't use {path}: {error}. {fix}") from None
    except sqlite3.DatabaseError as error:
        raise StartupError(f"{path} is damaged: {error}. Restore it from a backup.") from None


def migrate(path: Path) -> None:
    scripts = read_migrations()
    with explained(path), closing(sqlite3.connect(path, isolation_level=None)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        _check_version(path, version)
        if 0 < version < len(scripts):
            backup = path.with_name(f"{path.name}.v{version}.backup")
            back_up(db, backup)
            log.info("backed up before migrating", extra={"backup": str(backup)})
        for number, script in enumerate(scripts[version:], version + 1):
            stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            db.executescript(f"BEGIN IMMEDIATE; {script}\n{stamp} COMMIT;")
        db.execute("PRAGMA journal_mode = WAL")


def back_up(db: sqlite3.Connection, target: Path) -> None:
    """A whole, consistent copy, which appears under its name only once it is complete."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        with closing(sqlite3.connect(partial)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _check_version(path: Path, version: int) -> None:
    if version > (known := len(read_migrations())):
        raise StartupError(
            f"{path} is from a newer Throwdown (format {version}; this one reads up to {known}). "
            "Upgrade Throwdown, or restore an older backup."
        )
