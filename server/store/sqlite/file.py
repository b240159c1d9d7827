"""The database as a file: telling ours from others, locking, backing up and migrating."""

import logging
import os
import shlex
import shutil
import sqlite3
import struct
import tempfile
from collections.abc import Generator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from .... import migrations
from ...errors import DatabaseInUseError, StartupError
from ..scripts import check_format, read_scripts

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"Thrw")
# Part of the database for as long as they exist: the latest commits may be there alone.
COMPANIONS = ("-wal", "-shm", "-journal")
LOCK = ".lock"
_HEADER = struct.Struct(">16s44xi4xi")  # magic, user_version, application_id
_ANOTHER_FILE = "Move it away, or choose another file (--db)."


def read_migrations() -> list[str]:
    return read_scripts(migrations)


def check_sqlite() -> None:
    """An older one would open the database, and fail at the first result."""
    fix = "Upgrade the system's SQLite, or use a Python that brings its own, or the Docker image."
    if sqlite3.sqlite_version_info < (3, 33):
        raise StartupError(f"SQLite is {sqlite3.sqlite_version}, and 3.33 is the least. {fix}")
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            db.execute("SELECT json('1')")
        except sqlite3.OperationalError:
            raise StartupError(f"This SQLite was built without JSON. {fix}") from None


def check_ours(path: Path, fix: str = _ANOTHER_FILE) -> None:
    """Refuse a foreign or newer file by its header alone, since SQLite would write beside it."""
    if path.exists() and not path.is_file():
        raise StartupError(f"{path} is not a file. {fix}")
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
    if not header:
        return
    magic, version, application = _HEADER.unpack(header.ljust(_HEADER.size))
    if magic != b"SQLite format 3\0" or application != APPLICATION_ID:
        raise StartupError(f"{path} is not a Throwdown database. {fix}")
    check_version(path, version)


@contextmanager
def claim(path: Path) -> Generator[None]:
    """Be the only server on this database, creating its folder if need be."""
    with explained(path):
        if path.exists():
            check_ours(path)
    with locked(path):
        yield


@contextmanager
def locked(path: Path) -> Generator[None]:
    """Keep servers off this path, whatever is there. The system frees the lock if we die."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        check_writable(path)
        lock = FileLock(beside(path.resolve(), LOCK), blocking=False)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def check_writable(path: Path) -> None:
    """SQLite would only say "readonly database", at the first write, and not of which file."""
    for needed in (path.parent, path, *(beside(path, ending) for ending in COMPANIONS)):
        if needed.exists() and not os.access(needed, os.W_OK):
            raise PermissionError(0, "Permission denied", str(needed))


@contextmanager
def explained(path: Path) -> Generator[None]:
    """Turn what can go wrong with the file into a StartupError that names the fix."""
    try:
        yield
    except Timeout:
        fix = "Stop that one, or choose another file (--db)."
        raise DatabaseInUseError(f"Another server is using {path}. {fix}") from None
    except PermissionError as error:
        problem = f"This user may not write to {error.filename or path}."
        fix = f"Hand it over with `{_hand_over(path)}`, or choose another file (--db)."
        raise StartupError(f"{problem} {fix}") from None
    except OSError as error:
        fix = "Mend that, or choose another file (--db)."
        raise StartupError(f"Can't use {path}: {error.strerror}. {fix}") from None
    except sqlite3.OperationalError as error:
        fix = "Check that its disk has room, and that no other program holds it."
        raise StartupError(f"Can't use {path}: {error}. {fix}") from None
    except sqlite3.DatabaseError as error:
        raise StartupError(f"{path} is damaged: {error}. Restore it from a backup.") from None


def migrate(path: Path) -> None:
    scripts = read_migrations()
    with explained(path), closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA fullfsync = ON")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        check_version(path, version)
        if version == 0:
            # A commit rewrites whole pages, mostly to change one row in each.
            db.execute("PRAGMA page_size = 1024")
            apply_migrations(db, scripts, version)
        elif version < len(scripts):
            _upgrade(db, path, scripts, version)
        db.execute("PRAGMA journal_mode = WAL")


def back_up(db: sqlite3.Connection, target: Path) -> None:
    """A whole, consistent copy, which appears only once it is complete, and replaces nothing."""
    with scratch_file(target) as partial:
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        target.touch(exist_ok=False)
        partial.replace(target)


@contextmanager
def scratch_file(near: Path) -> Generator[Path]:
    """A new, private file on the same disk. Whatever is left of it is removed."""
    handle, name = tempfile.mkstemp(".partial", f"{near.name}.", near.parent)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for ending in ("", *COMPANIONS):
            Path(name + ending).unlink(missing_ok=True)


def copy_access(old: Path, new: Path) -> None:
    """So that a restore by root leaves a file that the server's own user can open."""
    with suppress(OSError):
        if hasattr(os, "chown"):
            owner = (old if old.exists() else old.parent).stat()
            os.chown(new, owner.st_uid, owner.st_gid)
        shutil.copymode(old, new)


def beside(path: Path, ending: str) -> Path:
    return Path(f"{path}{ending}")


def unused_name(path: Path, ending: str) -> Path:
    names = (beside(path, f"{ending}.{number}" if number > 1 else ending) for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _upgrade(db: sqlite3.Connection, path: Path, scripts: list[str], version: int) -> None:
    backup = unused_name(path, f".v{version}.backup")
    back_up(db, backup)
    try:
        apply_migrations(db, scripts, version)
    except sqlite3.Error as error:
        db.rollback()
        # A supervisor will try again and again, and must not fill the disk with copies.
        backup.unlink()
        raise StartupError(
            f"Can't upgrade {path} from format {version} to {len(scripts)}: {error}. "
            "It is unchanged. If its disk has room, go back to the Throwdown that you had."
        ) from None
    log.info("database upgraded", extra={"format": len(scripts), "backup": str(backup)})


def apply_migrations(db: sqlite3.Connection, scripts: list[str], version: int) -> None:
    """In one transaction, so that a failure leaves a file that the last release can still open."""
    stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(scripts)};"
    db.executescript("\n".join(["BEGIN IMMEDIATE;", *scripts[version:], stamp, "COMMIT;"]))


def check_version(path: Path, version: int) -> None:
    check_format(path, version, len(read_migrations()))


def _hand_over(path: Path) -> str:
    """A command that touches only what we need: the folder may well hold other things."""
    user, path = os.getuid() if hasattr(os, "getuid") else "USER", path.absolute()
    if not os.path.lexists(path.parent):
        return f"sudo install -d -o {user} {shlex.quote(str(path.parent))}"
    ours = [path.parent, *(beside(path, ending) for ending in ("", LOCK, *COMPANIONS))]
    return f"sudo chown {user} {shlex.join(str(each) for each in ours if os.path.lexists(each))}"
