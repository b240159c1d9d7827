"""Links' previews, read from raw HTML."""

import asyncio
import json
import re
import struct
from base64 import urlsafe_b64decode
from urllib.parse import urlsplit

import pytest

from support.crawler import read_preview
from support.players import play_hand, play_round, start_fight, throw_rocks
from support.virtual import ELSEWHERE
from throwdown.server.links import Links
from throwdown.server.net import front_page
from throwdown.server.sharing import Kind, Sharing

HOSTILE = "\"><b x='{count}\\1&lt;"


async def crawl(lobby, link, headers=None, **options):
    reply = await lobby.get(f"/?{urlsplit(link).query}", headers, **options)
    assert reply.status == 200
    return read_preview(reply.body)


async def headline(lobby, link, headers=None):
    return (await crawl(lobby, link, headers))["og:title"]


async def link_from(player, request, answer, **fields):
    await player.send(request, **fields)
    return (await player.expect(answer))["link"]


async def invite_link(player, **format_):
    return await link_from(player, "challenge", "challenge_opened", invite=True, **format_)


async def replay_link(lobby, fight):
    return (await lobby.get(f"/api/fights/{fight}/link")).json["link"]


async def one_of_each(lobby, ann, bob):
    """Links, by the name of their picture."""
    fight = await start_fight(ann, bob, first_to=1)
    await play_round(ann, bob, fight, 1, "rock", "paper")
    await ann.expect("fight_ended")
    await ann.send("play_daily")
    attempt = (await ann.expect("fight_joined", rung=False, format={"rounds": 30}))["fight"]
    await ann.send("resign", fight=attempt)
    await ann.expect("fight_ended")
    daily = (await lobby.get("/api/daily", {"Throwdown-Token": ann.token})).json
    return {
        "invite": await invite_link(ann),
        "hand": await link_from(ann, "leave_hand", "hand_left", moves=["paper"] * 3),
        "party": await link_from(ann, "open_party", "party_joined"),
        "fight": await replay_link(lobby, fight),
        "daily": daily["latest"]["result"]["link"],
    }


async def test_each_link_has_its_own_preview_which_outlasts_a_restart_and_uses_nothing(lobby):
    links = await one_of_each(lobby, *await lobby.pair()) | {"lobby": "http://lobby.test/"}
    await lobby.restart(title="Club")
    before = [lobby.sql(f"SELECT * FROM {table}") for table in ("players", "invites", "hands")]
    seen = {kind: await crawl(lobby, link) for kind, link in links.items()}
    assert {kind: preview["og:title"] for kind, preview in seen.items()} == {
        "invite": "Ann challenges you: first to 3",
        "hand": "Ann has left you a hand",
        "party": "Join Ann\N{RIGHT SINGLE QUOTATION MARK}s party",
        "fight": "Bob beat Ann, 1\N{EN DASH}0",
        "daily": "Ann won 0 of 30 against the daily bot",
        "lobby": "Club",
    }
    for kind, preview in seen.items():
        assert preview["title"] == preview["og:site_name"] == "Club"
        assert preview["twitter:card"] == "summary_large_image"
        assert preview["og:image"] == f"http://lobby.test/previews/{kind}.png"
        picture = await lobby.get(urlsplit(preview["og:image"]).path)
        assert "image/png" in picture.head
        assert struct.unpack(">II", picture.body[16:24]) == (1200, 630)
        assert len(picture.body) < 50_000
    assert before == [lobby.sql(f"SELECT * FROM {t}") for t in ("players", "invites", "hands")]
    assert links["daily"].endswith("#/daily")


async def test_a_private_lobbys_have_its_title_and_no_names(lobby):
    links = await one_of_each(lobby, await lobby.join("Annika"), await lobby.join("Bobbie"))
    await lobby.restart(title="Club", password="sesame")
    for kind, link in links.items():
        page = (await lobby.get(f"/?{urlsplit(link).query}")).body
        assert not re.search(b"Annika|Bobbie", page)
        assert read_preview(page)["og:image"].endswith(f"{kind}.png")
        assert read_preview(page)["title"] == "Club"
    assert (await lobby.get("/app.webmanifest")).json["name"] == "Club"


async def test_hostile_names_and_titles_stay_text(lobby):
    tame = (await crawl(lobby, ""))["tags"]
    await lobby.restart(title=(title := f"</title></head>{HOSTILE}"))
    links = await one_of_each(lobby, await lobby.join(HOSTILE), await lobby.join("שרה"))
    for link in links.values():
        preview = await crawl(lobby, link, {"X-Forwarded-Prefix": '/"><b>'})
        assert HOSTILE in preview["og:title"]
        assert (preview["tags"], preview["title"]) == (tame, title)
        assert preview["apple-mobile-web-app-title"] == title
    assert (await headline(lobby, links["fight"])).startswith("\u2068שרה\u2069 beat")
    assert (await lobby.get("/app.webmanifest")).json["name"] == title


async def test_it_is_in_the_sharers_language_and_the_page_in_the_visitors(lobby, tmp_path):
    (folder := tmp_path / "words").mkdir()
    for tag, words in {"de": "{name}: bis {count}", "es": "{name}: a {count}"}.items():
        (folder / f"{tag}.json").write_text(json.dumps({"preview.invite.first_to": words}))
    await lobby.restart(languages=folder)
    spanish = {"Accept-Language": "es"}
    link = await invite_link(await lobby.join("Ann", language="de-AT"))
    assert await headline(lobby, link, spanish) == "Ann: bis 3"
    assert b'<html lang="es"' in (await lobby.get(f"/?{urlsplit(link).query}", spanish)).body
    assert await headline(lobby, await invite_link(await lobby.join("Bob")), spanish) == "Bob: a 3"
    assert b"preview." not in (await lobby.get("/words/de.json")).body


async def test_a_hosts_language_is_read_once_and_its_line_breaks_break_no_tag(
    lobby, tmp_path, caplog
):
    tame = (await crawl(lobby, ""))["tags"]
    (folder := tmp_path / "words").mkdir()
    (folder / "en.json").write_text(json.dumps({"app.description": "One.\nTwo.", "spare": ""}))
    await lobby.restart(languages=folder)
    page = (await lobby.get("/")).body
    assert read_preview(page)["tags"] == tame
    assert page.count(b"Two.") == page.count(b"One.")
    assert caplog.messages.count("a language has unknown keys") == 1


async def test_a_hands_preview_is_the_same_whatever_its_moves_and_ends_with_it(lobby):
    ann, bob = await lobby.pair()
    links = [
        await link_from(ann, "leave_hand", "hand_left", moves=[move]) for move in ("rock", "paper")
    ]
    assert await crawl(lobby, links[0]) == await crawl(lobby, links[1])
    listed = (await lobby.get("/api/hands", {"Throwdown-Token": ann.token})).json["left"]
    assert [hand["link"] for hand in listed] == links[::-1]
    await play_hand(bob, links[0].rpartition("/")[2], "rock")
    assert await crawl(lobby, links[0]) == await crawl(lobby, "")


async def test_a_dailys_preview_has_its_marks_and_nothing_else_of_the_try(lobby):
    ann = await lobby.join("Ann")
    await ann.send("play_daily")
    await throw_rocks(ann, fight := (await ann.expect("fight_joined"))["fight"], 30)
    await ann.expect("fight_ended")
    daily = (await lobby.get("/api/daily", {"Throwdown-Token": ann.token})).json
    result = daily["latest"]["result"]
    squares = "".join({"w": "🟩", "l": "🟥", "t": "⬜"}[mark] for mark in result["marks"])
    assert fight not in result["link"]
    for link in (result["link"], await replay_link(lobby, fight)):
        preview = await crawl(lobby, link)
        assert preview["og:title"] == f"Ann won {result['score']} of 30 against the daily bot"
        assert preview["og:description"].split(" · ") == [
            daily["day"],
            squares,
            "One secret rule, one try a day. Can you crack it?",
        ]


async def test_a_replay_tells_only_what_happened(lobby):
    ann, bob = await lobby.pair()
    link = await replay_link(lobby, fight := await start_fight(ann, bob))
    await play_round(ann, bob, fight, 1, "paper", "rock")
    assert await headline(lobby, link) == "Ann vs Bob"
    await ann.send("resign", fight=fight)
    await bob.expect("fight_ended")
    assert await headline(lobby, link) == "Bob beat Ann by forfeit"

    fight = await start_fight(ann, bob, rounds=1)
    await play_round(ann, bob, fight, 1, "rock", "rock")
    await bob.expect("fight_ended")
    drawn = await replay_link(lobby, fight)
    assert await headline(lobby, drawn) == "Ann and Bob drew, 0\N{EN DASH}0"
    lobby.sql("UPDATE players SET banned = TRUE WHERE name = 'Bob'")
    assert await headline(lobby, drawn) == "A fight to watch"
    assert await headline(lobby, await replay_link(lobby, "0" * 20)) == "Throwdown"
    assert (await lobby.get("/api/fights/nonsense/link")).status == 404


@pytest.mark.parametrize(("kind", "subject"), [(Kind.PARTY, "8VYGS2MF72"), (Kind.FIGHT, "5a" * 10)])
def test_a_tag_is_of_no_use_without_the_lobbys_secret(kind, subject):
    links = Links("127.0.0.1", 80, None, False, list)
    ours, theirs = Sharing(links, b"ours"), Sharing(links, b"theirs")
    tag = ours.tag(kind, subject)
    assert ours.read(f"fbclid=1&{kind}={tag}.pt-BR&x") == (kind, subject, "pt-BR")
    assert not re.search(b"8VY|F72|ZZZ|5a5", urlsafe_b64decode(tag) + tag.encode())
    assert theirs.read(f"{kind}={tag}") is None
    assert [other for other in Kind if ours.read(f"{other}={tag}")] == [kind]
    for at, letter in enumerate(tag):
        assert ours.read(f"{kind}={tag[:at]}{'AB'[letter == 'A']}{tag[at + 1 :]}") is None


async def test_any_other_query_gets_the_lobbys_page_from_the_cache(lobby):
    etag = re.search(r"ETag: (\S+)", (await lobby.get("/")).head)[1]
    for query in ("i=", "i=" + "A" * 24, "f=%00%ff", "name=Eve&title=Eve", "d=" + "-" * 5000):
        assert (await lobby.get(f"/?{query}", {"If-None-Match": etag})).status == 304


async def test_the_page_comes_whatever_stands_in_a_previews_way(lobby):
    ann, bob = await lobby.pair()
    link = await replay_link(lobby, await start_fight(ann, bob))
    for number in range(front_page.PAGES_KEPT + 5):
        await crawl(lobby, "", {"Host": f"{number}.test"})
    assert len(lobby.gateway._routes._front_page._kept) == front_page.PAGES_KEPT

    lobby.server.limits.work.count(ELSEWHERE, 10**6)
    assert (await crawl(lobby, link, address=ELSEWHERE))["og:title"] == "Throwdown"
    assert await headline(lobby, link) == "Ann vs Bob"

    lobby.latency = lambda: 2
    async with asyncio.timeout(2 * front_page.LOOKUP_SECONDS):
        assert await headline(lobby, link) == "Throwdown"
