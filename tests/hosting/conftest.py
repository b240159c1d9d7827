import pytest

pytest.register_assert_rewrite("hosting.crowd")

from support.commands import closing_players  # noqa: E402


@pytest.fixture
async def join():
    """Signs players in, and hangs up on them all when the test ends."""
    async with closing_players() as join:
        yield join
