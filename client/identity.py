"""Who this user is on each server, kept between runs."""

import os
import re
import tempfile
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from platformdirs import user_config_path

from .errors import ClientError


@dataclass(frozen=True, slots=True)
class TokenFile:
    """One token in a file that its owner alone can read."""

    path: Path

    @classmethod
    def of(cls, *owner: str) -> "TokenFile":
        """`owner` is the server, then a bot's name if the token is a bot's."""
        key = " ".join(owner)
        label = re.sub(r"[^a-z0-9.]+", "-", key.lower()).strip("-.")[:80]
        digest = sha256(key.encode(errors="replace")).hexdigest()[:8]
        folder = user_config_path("throwdown", appauthor=False) / "tokens"
        return cls(folder / f"{label}-{digest}.token")

    def read(self) -> str | None:
        try:
            return self.path.read_text("utf-8-sig", "replace").strip() or None
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise ClientError(f"Cannot read {self.path}: {error.strerror}.") from error

    def write(self, token: str) -> None:
        """A token that this replaces is added to a `.old` file, since it may be the only copy."""
        if (earlier := self.read()) == token:
            return
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if earlier:
            with open(self.path.with_suffix(".old"), "a", encoding="utf-8", opener=_private) as old:
                old.write(f"{earlier}\n")
        descriptor, draft = tempfile.mkstemp(dir=self.path.parent)
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(f"{token}\n")
        Path(draft).replace(self.path)


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
