"""A busy server's memory goes in huge pages, since each throw reads from all over it.

Linux does that by itself where its setting is `always`. Where it is `madvise`, we have to ask.
"""

import asyncio
import ctypes
from collections.abc import Iterator, Sized
from contextlib import suppress
from pathlib import Path

_SETTINGS = Path("/sys/kernel/mm/transparent_hugepage")
_PAGE_BYTES = 2 * 2**20
_MADV_COLLAPSE = 25
# A smaller lobby has CPU to spare, and is better off without the few megabytes that this costs.
_BUSY_FIGHTS = 100
_LOOK_SECONDS = 5


async def keep_in_huge_pages(fights: Sized) -> None:
    """Again and again, since memory grows."""
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        with suppress(OSError):  # not Linux, or out of files for now
            if len(fights) >= _BUSY_FIGHTS and _is_ours_to_ask():
                await asyncio.to_thread(_collapse)


def _is_ours_to_ask() -> bool:
    """A collapse would be granted even under `never`, against the host's wish."""
    mode, size = ((_SETTINGS / name).read_text() for name in ("enabled", "hpage_pmd_size"))
    return "[madvise]" in mode and int(size) == _PAGE_BYTES


def _collapse() -> None:
    """It changes no byte. A page that is refused, as all are before Linux 6.1, stays as it was."""
    madvise = ctypes.CDLL(None).madvise
    madvise.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int
    for page in _heap_pages():
        madvise(page, _PAGE_BYTES, _MADV_COLLAPSE)


def _heap_pages() -> Iterator[int]:
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, rights, _, _, _, *name = line.split()
        if rights == b"rw-p" and name in ([], [b"[heap]"]):
            start, end = (int(address, 16) for address in span.split(b"-"))
            yield from range(start + -start % _PAGE_BYTES, end - _PAGE_BYTES + 1, _PAGE_BYTES)
