"""Other people's text, made safe to print."""

import re

# Controls, line breaks, direction overrides and lone surrogates. Joiners stay: scripts need them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Where a spreadsheet would see a formula, a number, a date or a truth value. Some split cells at
# semicolons, whatever the quotes say.
_NOT_TEXT = re.compile(
    r"""^(?= [\W\d_] | (true|false)$ | (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W*\d )
    | (?<=;)(?=[\s"]*[-=+@])""",
    re.IGNORECASE | re.VERBOSE,
)


def printable(text: object) -> str:
    """One line that cannot move the cursor or start an escape sequence."""
    return _UNSAFE.sub("\ufffd", str(text))


def spreadsheet_text(text: str) -> str:
    """A CSV cell that a spreadsheet keeps as text."""
    return _NOT_TEXT.sub("'", text)
