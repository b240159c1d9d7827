"""The codes of invites, hands and parties, which people read aloud and type."""

_LOOKALIKES = str.maketrans("ILO", "110")


def read_code(typed: str) -> str:
    """A code as it was issued, whatever its case, its spacing and the letters taken for digits."""
    return "".join(filter(str.isalnum, typed)).upper().translate(_LOOKALIKES)
