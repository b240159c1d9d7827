from support.players import play_round, start_fight


async def test_a_profile_shows_record_rating_rivals_and_pages_of_fights(lobby, visit):
    await lobby.restart(rate_limit=0)
    ann, bob = await lobby.pair()
    for moves in [("paper", "rock")] * 19 + [("rock", "paper")] * 2:
        fight = await start_fight(ann, bob, first_to=1)
        await play_round(ann, bob, fight, 1, *moves)
        ended = await ann.expect("fight_ended", fight=fight)
    rating = str(ended["ratings"][0]["after"])

    cyd = await visit()
    await cyd.press("Ranks")
    await cyd.sees("People against the bots")
    assert cyd.texts("tbody tr:first-child > *")[:5] == ["1Ann", rating, "19", "2", "0"]
    await cyd.press("Ann")
    await cyd.sees("Older fights")
    assert cyd.texts("dd") == [rating, "19", "2", "0"]
    assert cyd.texts("[role=img][aria-label^='Rating over time']")
    assert cyd.texts("tbody tr > *") == ["Bob", "19", "2", "0"]
    assert cyd.texts(".tag") == ["unlisted"] * 20
    await cyd.press("Older fights")
    await cyd.does_not_see("Older fights")
    assert cyd.texts(".tag") == ["unlisted"] * 21


async def test_tells_name_a_habit_only_once_there_is_one(lobby, device):
    await lobby.restart(rate_limit=0)
    player = await lobby.join("Ann")
    ann = device().open(f"carry/{player.token}")
    await ann.press("You", "Your tells")
    await ann.sees("Too early to tell")
    ann.close()

    await player.send("challenge", bot="dice", rounds=60)
    for number in range(1, 61):
        fight = (await player.expect("round_started", round=number))["fight"]
        await player.send("throw", fight=fight, round=number, move="rock")
    await player.expect("fight_ended")

    tells = (await lobby.get("/api/tells", {"Throwdown-Token": player.token})).json
    ann.open("tells")
    await ann.sees(tells["habits"][0]["text"], "Rock100%", f"{tells['nemesis']} would beat you by")
    await ann.press(f"100 rounds vs {tells['nemesis']}")
    await ann.sees("Round 1 of 100")
