"""Who plays, and within what limits. These plain values cross between processes."""

from dataclasses import dataclass
from pathlib import Path


class BrokenBotError(Exception):
    """Its text names the file, the line and the cause."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A program if it has a `command`, else Python if it has a `file`, else a built-in bot."""

    name: str
    # As it would be typed to enter this bot alone.
    source: str
    # Absolute, since the bot may start in another `folder`.
    file: Path | None = None
    # The class or function that was picked from the file.
    member: str = ""
    command: tuple[str, ...] = ()
    folder: Path | None = None
    # An rpscontest entry, in Python 3's syntax.
    script: str | None = None
    # Whether the files beside it are all its author's.
    owns_folder: bool = False

    @property
    def built_in(self) -> bool:
        return not (self.file or self.command)

    def place(self, file: Path | None = None, line: int | None = None) -> str:
        """Where a fault is: by default in its own file, or else in its command."""
        if not self.file:
            return self.source
        shown = Path(self.source.removesuffix(f":{self.member}"))
        if file:
            shown = shown.parent / file.relative_to(self.file.parent)
        return f"{shown}, line {line}" if line else str(shown)


@dataclass(frozen=True, slots=True)
class Fault:
    """Why an entrant was set aside."""

    name: str
    source: str
    cause: str

    @staticmethod
    def of(entrant: Entrant, cause: object) -> "Fault":
        return Fault(entrant.name, entrant.source, str(cause))


@dataclass(frozen=True, slots=True)
class Limits:
    """Seconds for a move, and bytes of memory. None is no limit."""

    move_clock: float | None = None
    memory: int | None = None


@dataclass(frozen=True, slots=True)
class Assignment:
    """One bot's part in one fight of at most `rounds`."""

    entrant: Entrant
    rounds: int
    seed: int
    limits: Limits

    @property
    def command(self) -> list[str]:
        """The entrant's, with the dice of JavaScript's `Math.random` set."""
        program, *arguments = self.entrant.command
        dice = [f"--random-seed={self.seed % (2**31 - 1) + 1}"] * (program == "node")
        return [program, *dice, *arguments]
