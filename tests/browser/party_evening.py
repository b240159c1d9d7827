"""An evening for twelve phones and a projector, played through the screens alone.

`make party-test` runs it. Its name keeps it out of `make test`.
"""

from random import Random

import pytest
from playwright.async_api import expect

from browser.visitor import wording

pytestmark = pytest.mark.asyncio(loop_scope="module")

NAMES = "Ann Bob Cyd Dee Eve Fay Gus Hal Ida Jo Kofi Lu".split()  # noqa: SIM905
# In the page, since twelve pointers driven from here cost more than all the rest.
PLAY_ON_SIGHT = """(seed) => setInterval(() => {
  const moves = document.querySelectorAll(".moves:not(.locked) .move");
  if (!moves.length) return;
  seed = (seed * 48271) % 2147483647;
  moves[seed % 3].click();
}, 200)"""


async def test_twelve_finish_each_kind_though_one_drops_out_and_the_server_is_killed(lobby, device):
    async def quiet_device(width, height):
        """Small and silent, since thirteen tabs' painting and sound are most of the cost."""
        made = await device(viewport={"width": width, "height": height})
        await made.page.add_init_script("delete window.AudioContext")
        return made

    host, dice = await (await quiet_device(320, 480)).arrive(NAMES[0]), Random(1)
    await host.press("Start a party")
    link = await host.page.get_by_label("Party link").input_value()
    screen = await quiet_device(480, 270)
    await screen.page.goto(link.replace("/party/", "/screen/"))

    async def arrive(name):
        guest = await quiet_device(320, 480)
        await guest.page.goto(link)
        await guest.name_field.fill(name)
        await guest.press("Join")
        await guest.sees("You’re in!")
        return guest

    phones = [host, *[await arrive(name) for name in NAMES[1:]]]
    await screen.sees("12 players are in", *NAMES)
    await host.page.get_by_label("Wins to take a fight").fill("1")
    await host.page.get_by_label("Seconds of countdown").fill("0")
    await host.page.get_by_label("Seconds to throw").fill("600")

    async def start(game):
        await host.page.locator(".games").get_by_text(game).click()
        await host.press("Start")

    async def finish(game):
        """Every phone shows its stored place. Returns the contest's route, and its CSV's rows."""
        podium = screen.page.locator(".celebration")
        await expect(podium).to_contain_text(f"{game} · 12 players", timeout=300_000)
        await host.sees("Your place")
        async with (
            host.page.expect_download() as saving,
            host.page.expect_request("**/results.csv") as asking,
        ):
            await host.press("Save as CSV")
        rows = (await (await saving.value).path()).read_text().splitlines()[1:]
        places = {name: place for place, name, *_ in (row.split(",") for row in rows)}
        assert sorted(places) == NAMES
        await expect(podium.locator(".place-1")).to_contain_text(wording(rows[0].split(",")[1]))
        for name, phone in zip(NAMES, phones, strict=False):
            await phone.sees(f"Your place: {places[name]} of 12")
        route = (await asking.value).url.removeprefix(lobby.url).removesuffix("/results.csv")
        return route, rows

    await start("Knockout")
    await expect(screen.page.locator(".pairing.live")).to_have_count(4)
    lobby.stop()
    await screen.sees("Connection lost")
    lobby.start()
    for phone in phones:
        await phone.page.evaluate(PLAY_ON_SIGHT, dice.randrange(1, 2**30))
    await finish("Knockout")

    await start("Showdown")
    showdown, _ = await finish("Showdown")
    assert {each["missed"] for each in lobby.get_json(showdown)["rounds"]} == {0}

    # Lu's phone dies as the league starts. This is the only clock that anyone waits out.
    # On a busy machine others may miss it too, so what follows asks only about her.
    await host.page.get_by_label("Seconds to throw").fill("20")
    await phones[-1].page.evaluate("addEventListener('click', (e) => e.stopPropagation(), true)")
    await start("League")
    await screen.sees("League · Stage")
    await phones.pop().page.close()
    league, rows = await finish("League")
    assert any(row.split(",")[1:3] == ["Lu", "0"] for row in rows)
    await host.sees("Luwithdrew")
    results = lobby.get_json(league)
    [lu] = [each["player"] for each in results["standings"] if each["player"]["name"] == "Lu"]
    assert sum(lu["id"] in fight["players"] for fight in results["fights"]) == 1
