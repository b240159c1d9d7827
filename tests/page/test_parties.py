"""Parties on a phone and on the big screen."""

import asyncio

import pytest

from page.visitor import code_of
from support.parties import open_party, play_out
from support.players import invite


async def host_party(host, *guests):
    """The host has a page, and the guests have none. Returns the code."""
    await host.press("Start a party")
    await host.sees("Your party is open")
    code = code_of(host.value("Party link"))
    for guest in guests:
        await guest.send("join_party", party=code)
    await host.sees(f"of {len(guests) + 1} online")
    return code


async def join_party(guest, code):
    guest.go(f"party/{code}")
    await guest.press("Join")
    await guest.sees("Bring people in")


async def throw(player, move, number=1):
    fight = (await player.expect("round_started", round=number))["fight"]
    await player.send("throw", fight=fight, round=number, move=move)


async def test_a_party_is_joined_by_its_link_or_by_its_code_however_typed(visit, device):
    ann, cyd = await visit("<b>Ann</b>"), await visit("Cyd")
    code = await host_party(ann)
    bob = device().open(ann.value("Party link"))
    await bob.sees("<b>Ann</b>’s party", "1 person is in")
    await bob.press("Join")
    await bob.sees("You’re in!", "<b>Ann</b> starts the next contest")
    assert not bob.control("Start")

    await cyd.fill("Invite code", f"{code[:5]} {code[5:]}".lower())
    await cyd.press("Join")
    await cyd.sees("2 people are in")
    await cyd.press("Join")
    await ann.sees("3 of 3 online")
    await cyd.press("Throwdown")
    await cyd.sees("Your parties", "3 members")
    cyd.go("party/AAAAAAAAAA")
    await cyd.sees("No party has this code")


async def test_an_entrant_is_taken_to_each_fight_and_brought_back(lobby, visit):
    ann, kofi = await visit("Ann"), await lobby.join("Kofi")
    code = await open_party(kofi)
    await join_party(ann, code)
    await ann.press("Ranks")
    await kofi.send("start_contest", party=code, kind="knockout", first_to=1)
    await ann.sees("You fight Kofi in 5", "Knockout · Final", "You fight Kofi in 4")
    await ann.press("Throwdown", "Play")
    await ann.sees("You are still in a contest", "You fight Kofi in", "Make your throw")
    await ann.press("Paper")
    await throw(kofi, "rock")
    await ann.sees("You win!", "Back to the party")
    assert not ann.control("Rematch")
    assert not ann.control("New opponent")

    await ann.sees("Your place: 1 of 2", "You are the champion!", "Past winners")
    assert ann.url.endswith(f"party/{code}")


async def test_a_fight_that_is_called_off_says_so_and_raises_no_alarm(lobby, visit):
    ann, kofi = await visit("Ann"), await lobby.join("Kofi")
    code = await open_party(kofi)
    await join_party(ann, code)
    await kofi.send("start_contest", party=code, kind="league", pause=0)
    await ann.press("Paper")
    await throw(kofi, "rock")
    await ann.sees_score("1–0")
    await kofi.send("call_off", party=code)
    await ann.sees("Called off", "called off at 1–0")
    assert not ann.texts(".alarm")
    await ann.sees("The contest was called off", within=".now")


async def test_three_settle_who_pays_across_a_restart(lobby, visit):
    ann, bob, cyd = await visit("Ann"), await visit("Bob"), await visit("Cyd")
    code = await host_party(ann)
    for guest in (bob, cyd):
        await join_party(guest, code)
    await ann.press("Who pays?", "Start")
    await ann.sees("Round 1 starts in", "Throw now!")
    await ann.press("Rock")
    await ann.sees("You threw rock")
    await lobby.restart()
    await cyd.sees("Connection lost")
    for each, move in [(ann, "Paper"), (bob, "Rock"), (cyd, "Rock")]:
        await each.does_not_see("Connection lost")
        await each.sees("Throw now!")
        await each.press(move)
    await ann.sees("You are safe", "2RockMay pay", "1PaperSafe", "Yours was paper")

    await bob.sees("Round 2 starts in", "Throw now!")
    await bob.press("Withdraw")
    await bob.sees("you are the one who pays")
    await bob.press("No, go back")
    bob.act("key", "s")
    bob.act("key", "p")
    await cyd.press("Rock")
    await bob.sees("You pay!")
    await ann.sees("Bob pays!")
    assert [each["move"] for each in bob.network.sent if "move" in each] == ["rock", "scissors"]


async def test_a_host_who_sits_out_watches_cheers_and_saves_the_results(lobby, device):
    await lobby.restart(password="sesame")
    guests = [await lobby.join(name, password="sesame") for name in ("Bob", "Cyd")]
    ann = device().open()
    await ann.fill("Password", "sesame")
    await ann.press("Enter")
    await host_party(ann, *guests)
    await ann.fill("Wins to take a fight", "1")
    await ann.press("I’ll sit this one out", "Start")
    await ann.sees("You are watching this one")
    await ann.press("Wow")
    assert (await guests[0].expect("cheered"))["emote"] == "wow"
    await ann.sees("Watch", within=".pairings")
    await ann.press(*ann.act("controls", ".pairings a"))
    await ann.sees("You are watching live")
    await throw(guests[0], "rock")
    await throw(guests[1], "paper")
    await ann.press("Back to the party", "Save as CSV")
    await ann.until(lambda: ann.act("status")["saved"], "nothing saved")
    [sheet] = ann.act("status")["saved"].values()
    assert [row.split(",")[:2] for row in sheet.splitlines()[1:]] == [["1", "Cyd"], ["2", "Bob"]]


async def test_the_host_locks_removes_hands_over_and_the_new_one_closes(visit):
    ann, bob, cyd = await visit("Ann"), await visit("Bob"), await visit("Cyd")
    code = await host_party(ann)
    await join_party(bob, code)
    await ann.press("Lock the door")
    await bob.sees("nobody new can join")
    cyd.go(f"party/{code}")
    await cyd.press("Join")
    await cyd.sees("The door is locked", "The host has locked this party")
    await ann.press("Lock the door")
    await bob.does_not_see("nobody new can join")
    await cyd.press("Join")
    await cyd.sees("You’re in!")
    assert "has locked" not in cyd.text()

    await ann.press("Manage Cyd", "Remove")
    await cyd.sees("The host has removed you", "Start a party")
    await ann.press("Manage Bob", "Make host")
    await bob.sees("You are the party’s host now")
    await bob.press("Close the party", "Yes, close it")
    await ann.sees("The host has closed the party", "Start a party")
    assert "Your parties" not in ann.text()


async def test_the_longest_standing_member_takes_over_from_a_host_who_is_gone(lobby, visit):
    ann, kofi = await visit("Ann"), await lobby.join("Kofi")
    await join_party(ann, await open_party(kofi))
    await kofi.drop()
    await asyncio.sleep(120)
    await ann.press("Take over")
    await ann.sees("Start a contest", "It takes two players")


async def test_someone_withdraws_from_a_swiss_league_and_enters_it_again(lobby, visit):
    ann = await visit("Ann")
    await host_party(ann, *[await lobby.join() for _ in range(9)])
    await ann.fill("Seconds of countdown", "60")
    await ann.press("League", "Start", "Withdraw", "Yes, withdraw")
    await ann.sees("You are withdrawn", "Stage 1 of 6", "Annwithdrew")
    await ann.press("Enter the league")
    await ann.sees("You fight")
    await ann.press("Call off the contest", "Yes, call it off")
    await ann.sees("The contest was called off", "Start a contest")


async def test_a_used_invite_offers_its_fight_to_a_third(lobby, visit):
    (ann, bob), cyd = await lobby.pair(), await visit("Cyd")
    code = await invite(ann)
    await bob.send("accept", challenge=code)
    await ann.expect("round_started")
    cyd.go(f"invite/{code}")
    await cyd.press("Watch the fight")
    await cyd.sees("You are watching live")


async def test_the_big_screen_is_no_player_and_follows_a_knockout_across_a_restart(lobby, device):
    ann, bob = await lobby.join("Ann"), await lobby.join("Bob")
    code = await open_party(ann, bob)
    screen = device().open(f"screen/{code.lower()}")
    await screen.sees("Scan to join", "2 players are in", f"{code[:5]} {code[5:]}")
    await bob.send("cheer", party=code, emote="wow")
    await screen.sees("Bob", within=".cheers")
    await ann.send("start_contest", party=code, kind="knockout", clock=120)
    await screen.sees("Knockout · Final", "Starts in")
    await throw(ann, "paper")
    await throw(bob, "rock")
    await screen.sees("Ann wins round 1")

    await lobby.restart()
    await screen.sees("Connection lost")
    await screen.does_not_see("Connection lost")
    ann, bob = [await lobby.join(token=each.token) for each in (ann, bob)]
    await throw(ann, "rock", 2)
    await throw(bob, "scissors", 2)
    await screen.sees("Ann wins round 2", "Ann is the champion!")
    await asyncio.sleep(120)
    await screen.sees("Scan to join", "KnockoutAnn")
    await ann.send("close_party", party=code)
    await screen.sees("No party to show")
    assert "hello" not in {each["type"] for each in screen.network.sent}


async def test_a_tab_turns_from_player_to_screen_and_back(visit):
    ann = await visit("Ann")
    code = await host_party(ann)
    ann.go("screen/AAAAAAAAAA")
    await ann.sees("No party to show", "No party has that code")
    ann.go(f"screen/{code}")
    await ann.sees("1 player is in")
    ann.go(f"party/{code}")
    await ann.sees("Your party is open", "1 of 1 online")


@pytest.mark.parametrize(("kind", "board"), [("league", "Table"), ("showdown", "3 of 3 still in")])
async def test_a_private_lobbys_screen_asks_for_the_password(lobby, device, kind, board):
    await lobby.restart(password="sesame")
    players = [await lobby.join(password="sesame") for _ in range(3)]
    code = await open_party(*players)
    screen = device().open(f"screen/{code}")
    await screen.fill("Password", "sesame")
    await screen.press("Enter")
    await screen.sees("3 players are in")
    await players[0].send("start_contest", party=code, kind=kind)
    await screen.sees(board)
    await play_out(*players)
    await screen.sees("· 3 players ·")


async def test_with_no_countdown_each_round_of_a_showdown_takes_one_throw(lobby, visit):
    ann, kofi = await visit("Ann"), await lobby.join("Kofi")
    code = await open_party(kofi)
    await join_party(ann, code)
    await kofi.send("start_contest", party=code, kind="showdown", pause=0)
    for number, move in enumerate(["Rock", "Rock", "Paper"], 1):
        contest = (await kofi.expect("showdown_round", round=number))["contest"]
        await kofi.send("throw", fight=contest, round=number, move="rock")
        await ann.sees("Throw now!")
        assert ann.texts(".moves:not(.locked)")
        await ann.press(move)
        await asyncio.sleep(0.1)
        ann.act("press", move, True)  # the other half of a double tap
    await ann.sees("You are the champion!")


async def test_a_tap_just_before_a_round_opens_does_not_swallow_the_next(lobby, visit):
    ann, kofi = await visit("Ann"), await lobby.join("Kofi")
    code = await open_party(kofi)
    await join_party(ann, code)
    await kofi.send("start_contest", party=code, kind="showdown", pause=2)
    await asyncio.sleep(1.9)
    ann.tap("Rock")
    await asyncio.sleep(0.2)
    ann.tap("Rock")
    await ann.sees("You threw rock")


async def test_a_member_far_down_the_page_is_shown_their_withdrawal_and_the_end(lobby, visit):
    ann, players = await visit("Ann"), [await lobby.join() for _ in range(2)]
    code = await open_party(*players)
    await join_party(ann, code)
    await players[0].send("start_contest", party=code, kind="showdown", pause=60)
    await ann.press("Withdraw")
    ann.act("scroll", 900)
    await ann.press("Yes, withdraw")
    await ann.sees("You are withdrawn")
    assert ann.act("status")["scrolled"] == 0
    ann.act("scroll", 900)
    await players[0].send("call_off", party=code)
    await ann.sees("The contest was called off")
    assert ann.act("status")["scrolled"] == 0


async def test_a_phone_that_waits_for_a_contest_is_kept_awake(lobby, visit):
    ann = await visit("Ann")
    await join_party(ann, await open_party(await lobby.join()))
    assert ann.act("status")["keptAwake"]
    await ann.press("Throwdown")
    await ann.until(lambda: not ann.act("status")["keptAwake"], "still kept awake")
