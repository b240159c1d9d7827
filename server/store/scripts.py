"""What migrating is, on either database."""

from importlib.resources import files
from types import ModuleType

from ..errors import StartupError


def read_scripts(folder: ModuleType) -> list[str]:
    """The script at index N takes a database from version N to N + 1."""
    scripts = [entry for entry in files(folder).iterdir() if entry.name.endswith(".sql")]
    return [entry.read_text("utf-8") for entry in sorted(scripts, key=lambda entry: entry.name)]


def check_format(database: object, version: int, known: int) -> None:
    if version > known:
        raise StartupError(
            f"{database} is from a newer Throwdown (format {version}; this one reads up to "
            f"{known}). Upgrade Throwdown, or restore an older backup."
        )
