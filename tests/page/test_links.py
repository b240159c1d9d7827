"""What the page passes on has the preview of what it opens, and no other."""

import re

from support.players import invite


def query_and_page(link):
    return re.search(r"/(?:\?(\w)=[^#]+)?#/(\w+)", link).groups()


async def test_each_link_has_its_own_public_part_and_the_address_has_none(lobby, device):
    bob = await lobby.join("Bob")
    await invite(bob)
    opened = next(each for each in bob.seen if each["type"] == "challenge_opened")
    ann = device().open(opened["link"])
    await ann.press("Accept", "Resign", "Yes, resign")
    assert query_and_page(ann.url) == (None, "fight")

    async def copies(*buttons):
        await ann.press(*buttons)
        await ann.sees("copied")
        await ann.press("Dismiss")
        return query_and_page(ann.copied)

    assert await copies("Copy link") == ("f", "fight")
    assert await copies("Throwdown", "Invite a friend", "Copy link") == ("i", "invite")
    assert await copies("Throwdown", "Start a party", "Copy link") == ("p", "party")
    assert await copies("Copy its link") == (None, "screen")
    await ann.press("Throwdown", "Choose throws for a friend", "1 throw", "Rock", "Get the link")
    await ann.until(lambda: ann.value("Link to your hand"), "no link")
    assert await copies("Copy link") == ("h", "invite")
    await ann.press("Throwdown", "Try today’s bot", "Start", "Stop", "Yes, stop")
    assert await copies("Copy result") == ("d", "daily")

    await ann.press("Throwdown")
    await ann.fill("Invite code", ann.copied)
    await ann.press("Join")
    await ann.sees("Its rule")
    drawn = [each["text"] for each in ann.network.sent if each["type"] == "draw_qr"]
    assert [query_and_page(link)[0] for link in drawn] == ["i", "p", "h"]
