from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from throwdown.server.errors import RefusalError
from throwdown.server.languages import english
from throwdown.server.players.names import generated_names, parse_name


@pytest.mark.parametrize(
    "name",
    [
        "A",
        "x" * 24,
        "Sean O'Brien",
        "Zoë",
        "李小龙",
        "محمد علي",
        "علی\u200cرضا",
        "प्रिया",
        "<img src=x>",
        "❤\ufe0f",
        "👩\u200d🚀",
        "卡尔·马克思",
        "Jean·Luc",
        "민수ㅎㅎ",
        "محـــمد",
        "🩷 Pink",
        "D´Angelo",
        "Mª José",
        "Ann™",
        "🏴\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f",
    ],
)
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert parse_name(name).shown == name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann Lee", " ann   LEE "),
        ("Ann Lee", "AnnLee"),
        ("Ann Lee", "Ann\u00a0Lee"),
        ("Zoë", "Zoe\u0308"),
        ("Zoë", "Zoe\u200d\u0308"),
        ("Ann", "\uff21\uff4e\uff4e"),
        ("Ann", "A\u200bn\u00adn\u3164\ufe0f\u2800"),
        ("Ann", "\u202eAnn"),
        ("O'Hara", "O\u2019Hara"),
        ("Straße", "STRASSE"),
        ("علی\u200cرضا", "علیرضا"),
    ],
)
def test_names_that_look_alike_are_one_name(one, other):
    assert parse_name(one).key == parse_name(other).key


@pytest.mark.parametrize("twin", ["M\u0430ria", "\u039caria", "MARIA"])
async def test_a_name_that_looks_like_a_taken_one_is_refused(lobby, twin):
    await lobby.join("Maria")
    assert await lobby.connect().refused("hello", name=twin) == "name_taken"
    assert await (await lobby.join("María")).refused("rename", name=twin) == "name_taken"


@pytest.mark.parametrize("old", ["M\u0430ria", "Statue"])
async def test_a_name_from_before_it_was_ruled_out_is_kept_and_can_be_respelled(lobby, old):
    await lobby.join("Maria")
    token = (await lobby.join("Ann")).token
    earlier = "UPDATE players SET name = ?, name_key = ?, name_look = NULL WHERE name = 'Ann'"
    lobby.sql(earlier, old, old.lower())
    await lobby.restart()
    ann = await lobby.join(token=token)
    assert ann.name == old
    await ann.send("rename", name=old.upper())
    await ann.expect("account")


@pytest.mark.parametrize(("first", "respelled"), [("biii", "BiII"), ("istm", "Istm")])
async def test_respelling_a_name_is_no_way_to_look_like_someone_else(lobby, first, respelled):
    await lobby.join("Bill")
    assert await (await lobby.join(first)).refused("rename", name=respelled) == "name_taken"


@pytest.mark.parametrize(("name", "shown"), [("a\x07", "␇"), ("a\ue000", "U+E000")])
def test_a_refusal_shows_the_character(name, shown):
    with pytest.raises(RefusalError) as refusal:
        parse_name(name)
    assert shown in refusal.value.sentence


def test_what_cannot_be_seen_is_dropped():
    assert parse_name(" \u202eA\u200bnn\u2800\u2800Lee\u3164").shown == "Ann Lee"


@pytest.mark.parametrize(
    "name",
    [
        "",
        "  ",
        "\u200b",
        "\u3164",
        "\u2800",
        "\u0301",
        "x" * 25,
        "a\nb",
        "\x1b[31m",
        "a" + "\u0301" * 9,
    ],
)
def test_a_blank_long_or_unprintable_name_is_refused(name):
    with pytest.raises(RefusalError) as refusal:
        parse_name(name)
    assert refusal.value.code == "bad_name"


@pytest.mark.parametrize("name", ["watcher", "WATCHER ", "wat\u200bcher", "Deleted Player"])
def test_nobody_is_named_as_a_bot(name):
    with pytest.raises(RefusalError, match="reserved"):
        parse_name(name)


@given(st.text(max_size=30))
def test_any_text_is_refused_or_becomes_a_name_that_stays_itself(text):
    try:
        name = parse_name(text)
    except RefusalError:
        return
    assert name.key
    assert parse_name(name.shown).key == name.key


def test_generated_names_are_valid_and_grow_rarer():
    names = list(islice(generated_names(Random(1), english().player_names), 30))
    assert all(parse_name(name.shown) == name for name in names)
    assert len(set(names)) == 30
