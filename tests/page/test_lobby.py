async def test_a_wait_counts_down_and_can_be_cancelled_or_skipped(visit):
    ann = await visit()
    await ann.press("Play")
    await ann.sees_clock("1:59")
    await ann.press("Cancel", "Play", "Play it now")
    await ann.sees("watcher", "Make your throw")


async def test_an_open_challenge_is_listed_then_fought_before_a_spectator(visit):
    ann, bob, cyd = await visit("Ann"), await visit("Bob"), await visit("Cyd")
    await ann.choose_long_match(2)
    await ann.press("Play")
    await bob.sees("Online · 3", "2 rounds")
    await bob.press("Accept Ann")
    await cyd.press("Watch Ann against Bob")

    await cyd.sees("You are watching live", "Round 1 of 2")
    assert not cyd.control("Rock")
    await ann.press("Paper")
    await cyd.sees("Ann has thrown")
    assert "Both are choosing" not in cyd.text()
    await bob.sees("They have thrown")
    await bob.press("Rock")
    await cyd.sees("Paper covers rock", "Ann wins round 1", "The reveal matches its seals")
    await bob.press("Ouch")
    await ann.hears("Bob: Ouch")
    await cyd.hears("Bob: Ouch")
    await bob.press("Resign", "Yes, resign")
    await cyd.sees("Ann wins", "Bob resigned while trailing 0–1")

    await bob.press("Rematch")
    await ann.press("Accept rematch")
    await cyd.press("Watch the rematch")
    await cyd.sees("You are watching live", "Round 1 of 2")


async def test_a_challenge_calls_by_title_and_sound_unless_muted(lobby, visit):
    ann, bob = await visit("Ann"), await lobby.join("Bob")
    await ann.press("You")
    await ann.sees("Ann", "Online now")
    await bob.send("challenge", to="Ann", first_to=5)
    await ann.sees("Bob challenges you, first to 5")
    assert "Bob challenges you" in ann.title
    notes = ann.notes_played
    assert notes > 0

    await ann.press("Decline", "Sound")
    await bob.expect("challenge_closed", reason="declined")
    await (await lobby.join("Cyd")).send("challenge", to="Ann")
    await ann.sees("Cyd challenges you, first to 3")
    await ann.press("Accept")
    await ann.until(lambda: "Fight! vs Cyd" in ann.title, "no call in the title")
    assert ann.notes_played == notes


async def test_a_declined_challenge_says_who_declined(lobby, visit):
    bob, ann = await lobby.join("Bob"), await visit()
    await ann.press("Challenge Bob")
    await ann.sees("Waiting for Bob")
    await bob.send("decline", challenge=(await bob.expect("challenged"))["challenge"])
    await ann.sees("Bob declined")
    assert ann.control("Play")


async def test_an_invite_taken_up_during_a_bot_fight_is_one_tap_away(visit):
    ann, bob = await visit("Ann"), await visit("Bob")
    await ann.invite()
    await ann.until(lambda: ann.texts(".qr path[d^=M]"), "no QR code")
    read_aloud = ann.text(".code")
    await ann.press("Play it now")
    await ann.sees("Make your throw")

    await bob.fill("Invite code", read_aloud.lower())
    await bob.press("Join", "Accept")
    await bob.sees("Waiting for Ann")
    assert "Bob is waiting for you" in ann.title
    await bob.press("Give up")
    await ann.sees("Bob stopped waiting")

    await bob.press("Accept")
    await ann.press("Leave and play")
    await ann.sees("Ann vs Bob")
    await bob.sees("Bob vs Ann")
    assert "is waiting for you" not in ann.text()


async def test_a_challenge_during_a_bot_fight_can_be_taken_at_once(lobby, visit):
    ann, bob = await visit("Ann"), await lobby.join("Bob", bot=True)
    await ann.press("All bots", "Fight dice")
    await ann.sees("Ann vs dice")
    await bob.send("challenge", to="Ann")
    await ann.press("Leave and accept")
    await ann.sees("Ann vs Bob")
    assert ann.texts(".scoreboard .tag") == ["bot"]


async def test_your_own_invite_opens_as_yours_and_dead_links_name_a_cause(visit):
    ann = await visit()
    link = await ann.invite()
    ann.reload()
    await ann.press("Cancel invite")
    await ann.sees("Your name")
    ann.go(link)
    await ann.sees("No invite or party has this code", "If you typed it, check it")

    for path, title in [("fight/0", "fight"), ("player/0", "player"), ("constructor", "page")]:
        ann.go(path)
        await ann.sees(f"No such {title}", "cut short")
    await ann.press("Back to the lobby")
    assert ann.control("Play")


async def test_two_who_press_play_for_different_lengths_are_offered_each_other(visit):
    ann, bob = await visit("Ann"), await visit("Bob")
    await ann.choose_long_match(10)
    await ann.press("Play")
    await bob.press("Play")
    await ann.sees("Bob is looking too, for first to 3")
    await bob.sees("Ann is looking too, for 10 rounds")
    await bob.press("Accept")
    await ann.sees("Ann vs Bob", "Round 1 of 10")


async def test_a_link_that_others_cannot_reach_says_so(device):
    ann = device().open("http://127.0.0.1:8765/")
    await ann.invite()
    await ann.sees("works only on the computer that runs the lobby")


async def test_the_lobby_is_followed_only_while_it_is_on_screen(visit):
    ann = await visit()
    await ann.press("All bots", "Fight dice", "Rock")
    await ann.sees("Round 2")
    asked = [each["on"] for each in ann.network.sent if each["type"] == "watch_lobby"]
    assert asked == [True, False]
