"""A lobby's title and rules, its ranks, and casual fights."""

import asyncio

from page.visitor import code_of
from support.parties import open_party
from support.players import invite, play_round, start_fight


async def test_a_casual_invite_says_so_to_both_and_rates_nobody(lobby, visit):
    ann, bob = await visit("Ann"), await visit("Bob")
    await ann.press("Casual: ratings don’t change")
    bob.go(await ann.invite())
    for player in ann, bob:
        await player.sees("Casual", within=".card:not(.hero) .casual")
    await bob.press("Accept", "Rock")
    await ann.press("Paper")
    await ann.sees("Round 2", "Casual")
    await bob.press("Resign", "Yes, resign", "Rematch")
    await ann.sees("Bob wants a rematch", "Casual")
    assert not ann.texts(".rating-change")
    ann.go("you")
    await ann.sees("first to 3 casual", within=".banner")
    await ann.sees("first to 3 casual", within=".rows")


async def test_a_casual_search_stays_casual_after_a_drop_and_others_see_it(lobby, visit):
    ann, bob = await visit("Ann"), await visit("Bob")
    await ann.press("Casual: ratings don’t change", "Play")
    await ann.sees("Looking for an opponent")
    ann.network.drop()
    await asyncio.sleep(5)
    await bob.sees("First to 3 casual")
    await bob.press("Play")
    await bob.sees("Ann is looking too, for first to 3 casual")
    await ann.sees("Bob is looking too, for first to 3 rated")


async def test_equal_ratings_share_a_place_and_only_settled_ones_get_a_medal(lobby, visit):
    for names in ("Ann", "Bob"), ("Cyd", "Dee"):
        winner, loser = [await lobby.join(name) for name in names]
        fight = await start_fight(winner, loser, first_to=1)
        await play_round(winner, loser, fight, 1, "paper", "rock")
        await winner.expect("fight_ended")
    lobby.sql("UPDATE ratings SET settled = 1 WHERE player = ?", loser.id)
    eve = await visit()
    await eve.press("Ranks")
    await eve.sees("It settles after 10 rated fights", "listed after the settled ones")
    assert eve.texts(".rank") == ["1", "2", "2", "4"]
    assert eve.texts(".rank[class*=place-] + *") == ["Dee"]
    assert len(eve.texts(".provisional")) == 3
    await eve.press("Dee")
    await eve.sees("Head to head")
    assert "provisional" not in eve.text()
    await eve.press("Cyd")
    await eve.sees("?", within="dd")
    await eve.sees("A rating with a ? is provisional")


async def test_hostile_names_titles_and_rules_stay_text_on_every_screen(
    lobby, settings, tmp_path, visit, device
):
    """Were any taken for markup, it would be an element, and gone from the text."""
    name, title, rules = '"><q>$&', "</title><q>$'", "<q onclick=x>1\n&amp; 2"
    (tmp_path / "rules.txt").write_text(rules)
    await lobby.restart(title=title, about=tmp_path / "rules.txt", **settings)
    ann, pest = await visit("Ann"), await lobby.join(name)

    async def shows(tab, text, *places):
        for place in places:
            await tab.sees(text, within=place)
        assert not tab.texts("q")
        assert tab.title.endswith(title)

    await shows(ann, title, ".brand")
    await shows(ann, rules, ".about")
    await pest.send("challenge")
    await shows(ann, name, ".listings > :first-child", ".listings > :last-child")
    await pest.send("challenge", to="Ann")
    await shows(ann, name, ".banner", "[role=log]", "title")
    await ann.press("Decline")
    await ann.does_not_see("challenges you")
    ann.go(f"invite/{await invite(pest, first_to=1)}")
    await shows(ann, name, ".call h1")
    await ann.press("Accept", "Rock")
    fight = (await pest.expect("round_started"))["fight"]
    await pest.send("throw", fight=fight, round=1, move="paper")
    await shows(ann, name, ".result", ".scoreboard", ".caption", ".legend")

    await pest.send("leave_hand", moves=["rock"])
    ann.go((await pest.expect("hand_left"))["link"])
    await shows(ann, f"{name} left you a hand", "h1")
    await ann.press("Play it", "Rock", "Send one back")
    await shows(ann, name, ".ahead h1")
    await pest.send("leave_hand", moves=["rock"], back=code_of(ann.url))
    for path, *places in [
        ("", ".while-away"),
        ("leaderboard", "table"),
        ("you", "table", ".rows"),
        (f"player/{pest.id}", ".summary", "title"),
        (f"carry/{pest.token}", ".message"),
    ]:
        ann.go(path)
        await shows(ann, name, *places)

    code = await open_party(pest, await lobby.join("Bob"))
    screen = device(title=title).open(f"screen/{code}")
    await shows(screen, name, ".arrivals", "h1")
    await shows(screen, title, "hgroup")
    ann.go(f"party/{code}")
    await ann.press("Join")
    await shows(ann, name, ".members")
    await pest.send("start_contest", party=code, kind="league", first_to=1)
    await shows(screen, name, ".league")
    await shows(ann, name, ".placings")

    ann.go(f"player/{pest.id}")
    await ann.press(f"Block or report {name}", "Block")
    ann.go("settings")
    await shows(ann, name, ".toast", ".rows")
