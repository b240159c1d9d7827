"""Other people's text, made safe to print."""

import re

# Controls, line breaks, direction overrides and lone surrogates. Joiners stay: scripts need them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """One line that cannot move the cursor or start an escape sequence."""
    return _UNSAFE.sub("\ufffd", str(text))
