"""What `throwdown serve` prints when it is ready."""

import io
import os
import sys
from collections.abc import Iterator

import segno

from ..links import Links, is_local
from ..settings import Settings


def banner(settings: Settings, links: Links) -> str:
    return "".join(f"{line}\n" for line in _lines(settings, links))


def _lines(settings: Settings, links: Links) -> Iterator[str]:
    title = settings.title or "Throwdown"
    if settings.in_container and not links.shared:
        yield f"{title} is listening on port {settings.port} of its container."
        yield "Open the address at which you published that port. Invite links will use it too."
    elif links.shared:
        yield f"{title} is running at {links.shared if settings.in_container else links.local}"
        yield f"Friends join at {links.shared}"
        yield from _qr_code(links.shared)
        if links.others:
            yield f"If they can't reach that, try {' or '.join(links.others)}"
            yield "and give the one that works as --public-url."
    else:
        yield f"{title} is running at {links.local}"
        yield "Only this machine can reach it, so invite links work only here."
        if is_local(settings.host) and settings.host not in ("0.0.0.0", "::"):
            yield "To let friends on your network in, add --host 0.0.0.0"
        else:
            yield "No network address was found. If there is one, give it as --public-url."
    yield f"Results are kept in {settings.db}. Ctrl-C stops the server."


def _qr_code(url: str) -> list[str]:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    rows = drawing.getvalue().splitlines()
    try:
        drawing.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return []  # a console that can't draw blocks still has the address
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return rows
    # White on black whatever the theme, since the blocks are the code's light modules.
    return [f"\x1b[97;40m{row}\x1b[0m" for row in rows]
