import asyncio
import mmap
import re
from pathlib import Path

import pytest

from throwdown.server.ops import huge_pages

MB = 2**20


@pytest.mark.parametrize(
    ("mode", "size", "fights", "times"),
    [
        ("always [madvise] never", 2 * MB, 100, 2),
        ("always [madvise] never", 2 * MB, 99, 0),
        ("always [madvise] never", 512 * MB, 100, 0),
        ("always madvise [never]", 2 * MB, 100, 0),
        ("[always] madvise never", 2 * MB, 100, 0),
        (None, None, 100, 0),
    ],
)
async def test_only_a_busy_server_asks_and_only_where_the_host_leaves_it_to_programs(
    lobby, tmp_path, monkeypatch, mode, size, fights, times
):
    asked = []

    async def to_thread(work):
        asked.append(work)
        raise OSError("too many open files")

    if mode:
        (tmp_path / "enabled").write_text(f"{mode}\n")
        (tmp_path / "hpage_pmd_size").write_text(f"{size}\n")
    monkeypatch.setattr(huge_pages, "_SETTINGS", tmp_path)
    monkeypatch.setattr(asyncio, "to_thread", to_thread)
    keeping = asyncio.create_task(huge_pages.keep_in_huge_pages(range(fights)))
    await asyncio.sleep(12)
    (tmp_path / "enabled").write_text("always madvise [never]\n")
    await asyncio.sleep(12)
    assert keeping.cancel()
    assert len(asked) == times


def huge_bytes():
    rollup = Path("/proc/self/smaps_rollup").read_text()
    return 1024 * int(re.search(r"AnonHugePages: +(\d+)", rollup)[1])


@pytest.mark.skipif(not huge_pages._SETTINGS.exists(), reason="needs Linux's huge pages")
def test_memory_is_collapsed_and_reads_as_before():
    pattern = bytes(range(256)) * (8 * MB // 256)
    with mmap.mmap(-1, 8 * MB, mmap.MAP_PRIVATE) as probe:
        probe[:] = pattern
        try:
            probe.madvise(huge_pages._MADV_COLLAPSE)
        except OSError:
            pytest.skip("this kernel won't collapse pages")
    huge_pages._collapse()  # all else, so that only the new memory can make the difference
    with mmap.mmap(-1, 8 * MB, mmap.MAP_PRIVATE) as memory:
        before = huge_bytes()
        memory[:] = pattern
        huge_pages._collapse()
        assert huge_bytes() >= before + 6 * MB
        assert memory[:] == pattern
