from throwdown.server.ids import hash_token


async def test_a_name_is_kept_and_a_refused_one_is_explained(lobby, visit):
    await lobby.join("Bob")
    ann = await visit("bob")
    assert ann.control("Your name")["aria-invalid"] == "true"
    await ann.sees("already called", within="[role=alert]")
    await ann.fill("Your name", "Ann")
    await ann.press("Fight dice")
    await ann.sees("Ann vs dice")
    ann.reload()
    await ann.sees("Ann vs dice")


async def test_a_lobby_that_lost_its_players_lets_them_start_again(lobby, visit):
    ann = await visit("Ann")
    await ann.press("Fight dice")
    await ann.sees("Ann vs dice")
    lobby.db = lobby.db.with_name("empty.db")
    await lobby.restart()
    await ann.hears("no longer knows you")
    await ann.press("Back to the lobby", "Fight statue")
    await ann.sees("Ann vs statue")


async def test_blocked_storage_still_plays_and_survives_a_reconnection(lobby, device):
    ann = await device(blocks_storage=True).arrive("Ann")
    await ann.press("Fight dice", "Rock")
    await ann.sees("Round 2", "They have thrown")
    await lobby.restart()
    await ann.sees("restarted this round")
    await ann.press("Paper")
    await ann.sees("Round 3")


async def test_a_sign_in_link_carries_a_player_and_asks_before_replacing_one(visit, device):
    ann = await visit("Ann")
    await ann.press("You", "Settings", "Show my sign-in link")
    link = ann.value("Sign-in link")

    new_phone = device().open(link)
    await new_phone.is_called("Ann")
    assert new_phone.url.endswith("/#/")

    bob = await visit("Bob")
    bob.go(link)
    await bob.sees("This device plays as Bob")
    assert bob.url.endswith("/#/carry")
    await bob.press("Stay as I am")
    bob.go(link + "0")
    await bob.press("Switch")
    await bob.sees("That sign-in link no longer works")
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
    lobby.sql("UPDATE players SET token_hash = ?", hash_token("new"))
    await ann.sees("The host gave this player a new token")
    ann.go("carry/new")
    await ann.is_called("Ann")

    lobby.sql("UPDATE players SET banned = 1")
    await ann.sees("You are banned")
    ann.reload()
    await ann.sees("You are banned")
