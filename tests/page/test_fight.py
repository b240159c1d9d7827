import asyncio


async def test_a_double_tap_spends_one_round_and_fast_play_loses_none(visit):
    ann = await visit()
    await ann.choose_long_match(100)
    await ann.press("All bots", "Fight dice", "Rock")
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
    await ann.press("All bots", "Fight statue", "Rock")
    await ann.until(lambda: ann.text(".mood"), "no mood")
    [reaction] = [each for each in ann.network.received if each["type"] == "bot_reacted"]
    for part in ("mood", "reason"):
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
    await ann.sees("Out of time", "Miss this one too, and you lose the fight")
    await ann.sees("Bob wins", "You missed the clock twice in a row")


async def test_two_misses_stop_a_long_match_against_a_bot_and_say_why(lobby, visit):
    await lobby.restart(round_clock=1)
    ann = await visit()
    await ann.choose_long_match(100)
    await ann.press("All bots", "Fight dice")
    await ann.sees("Miss this one too, and the match stops")
    await ann.sees("Stopped at 0–2", "Two rounds in a row were missed")


async def test_each_of_100_quick_presses_on_a_slow_line_is_one_throw(visit):
    ann = await visit()
    await ann.choose_long_match(100)
    await ann.press("All bots", "Fight dice")
    await ann.sees("Make your throw")
    ann.network.latency = 0.075
    # The result is held back, as it is while the server stores it.
    ann.network.rewrite = lambda told: [] if told["type"] == "fight_ended" else [told]
    keys = ("rps" * 34)[:100]
    for key in keys:
        ann.act("key", key)
        await asyncio.sleep(0.07)
    await ann.sees(" ahead, ", within=".held")
    await ann.sees("100 of 100 rounds checked and matching, 100 of them sealed first")
    assert "".join(each["move"][0] for each in ann.network.sent if "move" in each) == keys
    assert ann.text(".stage-label") == "Round 100 of 100"


async def test_an_early_throw_against_a_person_is_shown_and_can_be_taken_back(lobby, visit):
    ann, bob = await visit(), await lobby.join("Bob")
    fight = await ann.start_fight_with(bob)
    await ann.press("Rock", "Scissors", "Take back", "Paper")
    await ann.sees("You threw rock", "Next: paper")
    await bob.send("throw", fight=fight, round=1, move="rock")
    await ann.sees("Round 2", "You threw paper")

    await ann.press("Scissors")
    ann.network.drop()
    await ann.sees("your early throw was not sent")


async def test_escape_closes_the_question_about_giving_up(visit):
    ann = await visit()
    await ann.press("All bots", "Fight dice", "Resign")
    await ann.sees("Give up?")
    ann.act("key", "Escape")
    assert "Give up?" not in ann.text()
