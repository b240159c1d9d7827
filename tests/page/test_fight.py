import asyncio


async def test_a_double_tap_spends_one_round_and_fast_play_loses_none(visit):
    ann = await visit()
    await ann.choose_long_match(100)
    await ann.press("Fight dice", "Rock")
    await ann.sees("Round 2 of 100")
    ann.tap("Rock")
    await asyncio.sleep(1)
    await ann.sees("Round 2 of 100")

    for move in ["Paper", "Scissors", "Rock"] * 2:
        ann.tap(move)
        await asyncio.sleep(0.05)
    await ann.sees("Round 8 of 100")
    assert len(ann.texts(".past-rounds li")) == 7


async def test_a_bot_explains_itself_and_leaving_its_long_match_is_no_defeat(visit):
    ann = await visit()
    await ann.choose_long_match(50)
    await ann.press("Fight statue", "Rock")
    await ann.until(lambda: ann.text(".mood"), "no mood")
    [reaction] = [each for each in ann.network.received if each["type"] == "bot_reacted"]
    for part in ("mood", "face", "reason"):
        assert reaction[part].lower() in ann.text(".remark").lower()

    await ann.press("Stop", "Yes, stop")
    await ann.sees("Stopped at", "no win and no loss")
    await ann.press("Rematch")
    ann.tap("Rematch")
    await ann.sees("Make your throw", "Round 1 of 50")
    await ann.press("Paper")
    await ann.sees("Round 2 of 50")
    assert sum(each["type"] == "fight_joined" for each in ann.network.received) == 2


async def test_both_pressing_rematch_at_once_starts_one_fight(visit):
    ann, bob = await visit("Ann"), await visit("Bob")
    bob.go(await ann.invite())
    await bob.press("Accept", "Resign", "Yes, resign")
    await ann.sees("Bob resigned")
    await bob.sees("You resigned")
    first = ann.url

    await asyncio.sleep(1)
    ann.tap("Rematch")
    bob.tap("Rematch")
    await ann.press("Rock")
    await bob.press("Paper")
    await ann.sees("Bob wins round 1")
    assert ann.url == bob.url != first
    assert "rematch" not in ann.text()

    await bob.press("Resign", "Yes, resign", "Rematch")
    await ann.sees("Bob wants a rematch")
    await ann.press("Accept rematch")
    await bob.sees("Make your throw")


async def test_missing_the_clock_is_explained(lobby, visit):
    await lobby.restart(round_clock=5)
    ann, bob = await visit(), await lobby.join("Bob")
    fight = await ann.start_fight_with(bob)
    await bob.send("throw", fight=fight, round=1, move="rock")
    await bob.expect("round_started", round=2)
    await bob.send("throw", fight=fight, round=2, move="rock")
    await ann.sees("Out of time", "Bob wins", "You missed the clock twice in a row")
