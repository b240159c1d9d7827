"""`throwdown bots`"""


def bots() -> None:
    """List the built-in bots."""
    from rich.console import Console
    from rich.table import Table

    from ..bots.registry import ROSTER

    table = Table(box=None, pad_edge=False)
    table.add_column("bot", style="bold", no_wrap=True)
    table.add_column("difficulty", no_wrap=True)
    table.add_column("title", no_wrap=True)
    table.add_column("how it plays")
    for entry in ROSTER.values():
        table.add_row(entry.name, f"{entry.difficulty} of 5", entry.title, entry.description)
    Console().print(table)
