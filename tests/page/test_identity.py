import asyncio

import pytest

from throwdown.server.ids import hash_token


async def test_a_name_is_kept_and_a_refused_one_is_explained(lobby, visit):
    await lobby.join("Bob")
    ann = await visit("bob")
    assert ann.control("Your name")["aria-invalid"] == "true"
    await ann.sees("already called", within="[role=alert]")
    await ann.fill("Your name", "Ann")
    await ann.press("All bots", "Fight dice")
    await ann.sees("Ann vs dice")
    ann.reload()
    await ann.sees("Ann vs dice")


async def test_a_lobby_that_lost_its_players_lets_them_start_again(lobby, visit):
    ann = await visit("Ann")
    await ann.press("All bots", "Fight dice")
    await ann.sees("Ann vs dice")
    lobby.db = lobby.db.with_name("empty.db")
    await lobby.restart()
    await ann.hears("no longer knows you")
    await ann.press("Back to the lobby", "All bots", "Fight statue")
    await ann.sees(" vs statue")


async def test_blocked_storage_still_plays_and_survives_a_reconnection(lobby, device):
    ann = await device(blocks_storage=True).arrive("Ann")
    await ann.press("All bots", "Fight dice", "Rock")
    await ann.sees("Round 2", "They have thrown")
    await lobby.restart()
    await ann.sees("restarted this round")
    await ann.press("Paper")
    await ann.sees("Round 3")


async def test_a_sign_in_link_says_whose_it_is_and_makes_no_other_player(lobby, visit, device):
    ann = await visit("Ann")
    await ann.press("You", "Settings", "Show my sign-in link")
    link = ann.value("Sign-in link")

    new_phone = device().open(link)
    await new_phone.sees("Play as Ann?")
    await new_phone.press("Sign in")
    await new_phone.is_called("Ann")
    assert lobby.sql("SELECT name FROM players") == [("Ann",)]
    assert new_phone.url.endswith("/#/")

    bob = await visit("Bob")
    bob.go(link)
    await bob.sees("This device plays as Bob")
    assert bob.url.endswith("/#/carry")
    await bob.press("Stay as I am")
    bob.go(link + "0")
    await bob.sees("That sign-in link no longer works")
    await bob.press("Back to the lobby")
    await bob.is_called("Bob")
    bob.go(link)
    await bob.press("Switch")
    await bob.is_called("Ann")


async def test_a_player_rules_the_bots_memory_and_can_delete_their_account(visit):
    ann = await visit("Ann")

    def is_off():
        return (ann.control("Bots remember me") or {}).get("aria-checked") == "false"

    await ann.press("You", "Settings", "Bots remember me")
    await ann.until(is_off, "still remembered")
    ann.reload()
    await ann.until(is_off, "remembered again")
    await ann.press("Make them forget")
    await ann.sees("The bots have forgotten you")

    other_tab = await ann.new_tab().arrive()
    await ann.press("Delete account", "Delete for good")
    await other_tab.sees("Account deleted")
    await ann.press("Play as someone new")
    await ann.sees("Invite a friend")
    assert ann.value("Your name") != "Ann"
    await other_tab.is_called(ann.value("Your name"))


async def test_a_player_is_told_when_the_host_signs_them_out(lobby, visit):
    ann = await visit("Ann")
    await ann.press("You")
    await ann.sees("Ann", "Online now")
    lobby.sql("UPDATE players SET token_hash = ?", hash_token(token := "c0ffee" * 6))
    await ann.sees("The host gave this player a new token")
    await ann.fill("Sign-in link or token", f" {token} ")
    await ann.press("Continue", "Sign in")
    await ann.is_called("Ann")

    lobby.sql("UPDATE players SET banned = 1")
    await ann.sees("You are banned")
    ann.reload()
    await ann.press("Check again")
    await ann.sees("You are banned")
    lobby.sql("UPDATE players SET banned = 0")
    await asyncio.sleep(10)
    await ann.is_called("Ann")


async def test_a_pasted_sign_in_link_works_in_the_field_for_codes(lobby, visit):
    ann, phone = await lobby.join("Ann"), await visit()
    await phone.fill("Invite code", f"Here it is: http://lobby.test/#/carry/{ann.token}")
    await phone.press("Join", "Switch")
    await phone.is_called("Ann")


async def test_a_sign_in_link_to_a_private_lobby_asks_for_the_password_first(lobby, device):
    await lobby.restart(password="sesame")
    ann = await lobby.join("Ann", password="sesame")
    phone = device().open(f"carry/{ann.token}")
    await phone.fill("Password", "sesame")
    await phone.press("Enter", "Sign in")
    await phone.is_called("Ann")
    assert lobby.sql("SELECT name FROM players") == [("Ann",)]


async def test_the_sign_in_link_is_offered_once_there_is_something_to_lose(lobby, visit):
    ann, bob = await visit(), await lobby.join("Bob")
    assert "Keep your player" not in ann.text()
    fight = await ann.start_fight_with(bob)
    await ann.press("Rock")
    await bob.send("throw", fight=fight, round=1, move="rock")
    await ann.sees("Round 2")
    await bob.send("resign", fight=fight)
    await ann.sees("You win!")
    ann.go("")
    await ann.sees("Keep your player", "Safari forgets after 7 days")
    await ann.press("Show my sign-in link")
    await ann.until(lambda: ann.value("Sign-in link"), "no link")
    ann.go("")
    assert "Keep your player" not in ann.text()


@pytest.mark.parametrize("fate", ["deleted", "renamed by the host"])
async def test_a_device_that_was_closed_does_not_bring_an_old_name_back(lobby, device, fate):
    ann = await lobby.join("Ann")
    laptop = await device().sign_in(ann.token)
    laptop.close()
    if fate == "deleted":
        await ann.send("delete_account")
        await ann.expect("signed_out")
    else:
        lobby.sql("UPDATE players SET name = 'Polite', name_key = 'polite'")
    await asyncio.sleep(10)
    await laptop.arrive()
    assert lobby.sql("SELECT name FROM players") == [(laptop.value("Your name"),)] != [("Ann",)]


@pytest.mark.parametrize("button", ["Play", "Accept Bob", "Climb: statue", "Invite a friend"])
async def test_nothing_starts_under_another_name_than_the_one_typed(lobby, visit, button):
    ann, bob = await visit(), await lobby.join("Bob")
    await bob.send("challenge")
    await ann.fill("Your name", "Bob", leave=False)
    await ann.press(button)
    await ann.sees("already called", "Nothing has started")
    assert not {"challenge", "accept"} & {each["type"] for each in ann.network.sent}

    await ann.fill("Your name", "Ann")
    await ann.press(button)
    await ann.until(lambda: "Ann vs" in ann.text() or ann.value("Invite link"), "no start")


async def test_a_new_name_reaches_an_open_fight_replay_and_profile(lobby, visit):
    ann, bob = await visit("Ann"), await lobby.join("Bob")
    fight = await ann.start_fight_with(bob)
    await bob.send("rename", name="Rob")
    await ann.sees("Ann vs Rob")
    await bob.send("resign", fight=fight)
    await ann.sees("Rob resigned")
    for name in ("Bobby", "Rob"):
        await bob.send("rename", name=name)
        await ann.sees(f"{name} resigned")
    await ann.press("Rob")
    await ann.sees("Online now")

    await bob.send("rename", name="Bert")
    await bob.expect("account", player={"id": bob.id, "name": "Bert", "bot": False})
    namesake = await lobby.join("Rob")
    ann.tap("Challenge")
    await bob.expect("challenged")
    await ann.sees("Waiting for Bert")
    assert namesake.count("challenged") == 0

    ann.go(f"player/{namesake.id}")
    await ann.sees("Rob", within="h1")
    await namesake.send("rename", name="Robin")
    await ann.sees("Robin", within="h1")
    await namesake.send("delete_account")
    await ann.sees("No such player")
