import asyncio


async def test_a_silent_socket_is_noticed_and_the_round_comes_back(lobby, visit):
    ann, bob = await visit(), await lobby.join("Bob")
    fight = await ann.start_fight_with(bob)
    await ann.press("Paper")
    await bob.expect("sealed", round=1, seat=0)

    ann.network.lose_sockets()
    await bob.send("throw", fight=fight, round=1, move="rock")
    await ann.sees("Connection lost")
    await ann.sees("Round 2", "You win round 1")
    await ann.does_not_see("Connection lost")

    await ann.press("Scissors")
    await bob.expect("sealed", round=2, seat=0)
    ann.reload()
    await ann.sees("Round 2", "You threw scissors")
    await ann.sees_score("1–0")


async def test_waking_up_sets_the_clock_right_and_keeps_the_throw(lobby, visit):
    ann = await visit()
    await ann.start_fight_with(await lobby.join("Bob"))
    await ann.press("Rock")
    ann.act("sleep", 600)
    await ann.sees_clock("11:")
    ann.act("hide", False)
    await ann.sees_clock("1:")
    await ann.sees("You threw rock", "Every throw is sealed")


async def test_a_restart_is_said_and_the_throw_is_left_to_the_player(lobby, settings, visit):
    ann, bob = await visit(), await lobby.join("Bob")
    fight = await ann.start_fight_with(bob)
    await ann.press("Paper")
    await bob.send("throw", fight=fight, round=1, move="rock")
    await ann.sees("Round 2")
    await ann.press("Scissors")
    await bob.expect("sealed", round=2, seat=0)

    await lobby.crash()
    await ann.sees("Connection lost")
    await lobby.start(**settings)
    await ann.sees("The server restarted this round", "Round 2", "Your throw")
    bob = await lobby.join(token=bob.token)
    await bob.send("throw", fight=fight, round=2, move="paper")
    await ann.sees("They have thrown")
    await ann.press("Rock")

    # The server saw her scissors before this seal, so it proves nothing about who went first.
    await ann.sees("Bob wins round 2", "The reveal matches its seals")
    assert "Seal broken" not in ann.text()


async def test_a_seal_that_changes_across_a_reload_is_said(lobby, visit):
    ann = await visit()
    await ann.press("All bots", "Fight dice")
    await ann.sees("They have thrown")
    ann.close()
    await lobby.restart()
    ann.reload()
    await ann.sees("The server restarted this round")


async def test_a_fight_that_ended_while_away_is_told_on_return(lobby, visit):
    ann, bob = await visit(), await lobby.join("Bob")
    fight = await ann.start_fight_with(bob)
    ann.close()
    await bob.send("resign", fight=fight)
    await bob.expect("fight_ended")
    ann = ann.new_tab().open()
    await ann.sees("Your fight ended while you were away")
    await ann.press("Result")
    await ann.sees("You win!", "Bob resigned")


async def test_a_wrong_device_clock_changes_no_countdown(visit):
    ann = await visit()
    ann.act("setDate", 300)
    await ann.press("Play")
    await ann.sees_clock("1:59")
    await ann.press("Play it now")
    await ann.sees_clock("39:59")
    ann.act("setDate", -300)
    await asyncio.sleep(10)
    assert ann.text("[role=timer]") == "39:49"


async def test_a_full_lobby_says_so_and_lets_in_when_there_is_room(lobby, device):
    await lobby.restart(max_per_address=1)
    bob, ann = await lobby.join("Bob"), device().open()
    await ann.sees("Not just now")
    await bob.drop()
    await ann.sees("Invite a friend")


async def test_a_private_lobby_asks_once_for_its_password(lobby, device):
    await lobby.restart(password="sésame 100%")
    ann = device().open("leaderboard")
    for attempt, answer in [("guess", "not this lobby’s password"), ("sésame 100%", "People")]:
        await ann.fill("Password", attempt)
        await ann.press("Enter")
        await ann.sees(answer)
    ann.reload()
    await ann.sees("People against the bots")
