"""What `throwdown serve` prints when it is ready."""

import contextlib
import io
import os
import sys

import segno

from .links import Links, is_local
from .settings import Settings


def print_banner(settings: Settings, links: Links) -> None:
    if settings.in_container and not links.shared:
        print(f"Throwdown is listening on port {settings.port} of its container.")
        print("Open the address at which you published that port. Invite links will use it too.")
    elif links.shared:
        print(f"Throwdown is running at {links.shared if settings.in_container else links.local}")
        print(f"Friends join at {links.shared}")
        # A console that can't draw blocks still has the address.
        with contextlib.suppress(UnicodeEncodeError):
            print(_qr_code(links.shared), end="")
    else:
        print(f"Throwdown is running at {links.local}")
        print("Only this machine can reach it, so invite links work only here.")
        if is_local(settings.host) and settings.host not in ("0.0.0.0", "::"):
            print("To let friends on your network in, add --host 0.0.0.0")
        else:
            print("No network address was found. If there is one, give it as --public-url.")
    print(f"Results are kept in {settings.db}. Ctrl-C stops the server.", flush=True)


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return drawing.getvalue()
    # White on black whatever the theme, since the blocks are the code's light modules.
    return "".join(f"\x1b[97;40m{row}\x1b[0m\n" for row in drawing.getvalue().splitlines())
