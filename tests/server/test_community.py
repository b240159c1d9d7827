import asyncio

import pytest

from throwdown.server.community import Community
from throwdown.server.errors import StartupError
from throwdown.server.languages import Languages
from throwdown.server.players.name_filter import NameFilter, WordList
from throwdown.server.settings import Settings

WORDS = ["ass", "anal", "Toad Face", "coño", "*mist*", "nerd*", "slug", "バカ", "カス", "💩"]
FILTER = NameFilter(WordList(WORDS), "Chess Club")
CASES = {
    None: [
        *("Scunthorpe", "Cassandra", "Bass", "Asset", "Agent 455", "Toad", "Cono", "Unnerd"),
        *(
            "Ghost",
            "Badminton",
            "Hostess",
            "throwdown-bot",
            "Mr.Robot",
            "J.R.R.",
            "v1.2",
            "Chess Club Ann",
        ),
        *("Ana L.", "Ana L. Silva", "Anaí", "Ana1", "3.14/2", "バナナ", "ルーカス", "バカンス"),
    ],
    "refused": [
        *("ass", "A S S", "a.s.s", "BigAss", "big_ass99", "@$$", "a55", "asssss", "Big A. S. S."),
        *("\u0430ss", "\uff41\uff53\uff53", "a\u200bss", "áss", "toadface", "TOAD-FACE", "Coño"),
        *("Chemistry", "Nerdy", "お前はバカだ", "ﾊﾞｶ", "バ カ", "Ann💩", "🅰🆂🆂"),
        *("a55!", "sIug", "s1ug", "4nal1"),
    ],
    "authority": [
        *("Admin", "The Host", "H0ST", "adm1n_bob", "Adm1n1", "ADMlN", "Moderatorin"),
        *("chess club", "Chess-Club!", "管理员小王", "ホスト"),
    ],
    "link": [
        *("spam.com", "join discord.gg/x", "http://a", "www.a", "bit.ly", "a.zip/x"),
        *("a\uff0ecom", "spam.c\u043em", "_spam.com_", "192.0.2.1"),
    ],
}


@pytest.mark.parametrize("cause", CASES)
def test_words_are_found_through_disguises_but_not_inside_others(cause):
    found = {name: FILTER.refusal_of(name) for name in CASES[cause]}
    keys = {name: error and error.sentence.key for name, error in found.items()}
    assert keys == dict.fromkeys(CASES[cause], cause and f"refusal.bad_name.{cause}")


async def test_the_list_holds_for_new_and_generated_names_and_spares_old_ones(lobby, tmp_path):
    old = await lobby.join("Sly Toad")
    (words := tmp_path / "words.txt").write_text("# pests\ntoad, sly\n")
    await lobby.restart(refuse_names=words)
    assert await lobby.connect().refused("hello", name="T0AD") == "bad_name"
    old = await lobby.join(token=old.token)
    assert await old.refused("rename", name="Toad II") == "bad_name"
    await old.send("rename", name="sly toad")
    await old.expect("account")
    names = [(await lobby.join()).name for _ in range(100)]
    assert not [name for name in names if "Sly" in name]

    words.write_text("\n".join(f"*{vowel}*" for vowel in "aeiouy"))
    await lobby.restart(refuse_names=words)
    assert (await lobby.join()).name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_the_title_and_rules_reach_a_player_as_text(lobby, tmp_path, encoding):
    (about := tmp_path / "about.txt").write_bytes(
        "\r\nSé <b>amable</b>\r\n\x1b[2J\r\n".encode(encoding)
    )
    await lobby.restart(title=" <i>Club</i> ", about=about)
    welcome = (await lobby.join()).welcome
    assert (welcome["title"], welcome["about"]) == ("<i>Club</i>", "Sé <b>amable</b>\n\ufffd[2J")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"S\xe9 amable", "UTF-8"), (b"a" * 1001, "1,001 characters")],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    if content:
        (tmp_path / "about.txt").write_bytes(content)
    with pytest.raises(StartupError, match=f"--about .*about.txt.*{cause}"):
        Community.read(Settings.load(about=tmp_path / "about.txt"))


@pytest.mark.parametrize("title", [" ", "two\nlines", "a" * 41])
def test_a_title_is_one_short_line(title):
    with pytest.raises(StartupError, match="--title can't be"):
        Settings.load(title=title)


async def test_a_generated_name_is_in_the_language_asked_for(lobby):
    for tag in ("es-MX", "ja", "tlh", None):
        assert (await lobby.join(language=tag)).name in Languages().find(tag).player_names
    assert not (await lobby.join(language="zh")).name.isascii()


async def test_respelling_an_allowed_name_is_no_way_round_the_filter(lobby):
    assert await (await lobby.join("theadmin")).refused("rename", name="The Admin") == "bad_name"


def test_a_list_is_read_as_spreadsheets_and_notes_write_it(tmp_path):
    text = 'a;b\tc\r\n"*d*", e f # note\n* g\n- h*\n甲、乙\uff0c丙\n;;\n'
    (words := tmp_path / "words.txt").write_text(text, encoding="utf-8")
    found = Community.read(Settings.load(refuse_names=words)).refused_words
    assert found == ["a", "b", "c", "*d*", "e f", "g", "h*", "甲", "乙", "丙"]


async def test_names_that_are_refused_slow_their_address(lobby):
    tabs = [lobby.connect() for _ in range(10)]
    for _ in range(20):
        for tab in tabs:
            await tab.send("hello", name="Admin")
        await asyncio.sleep(0.05)
    assert 20 < sum(tab.count("error") for tab in tabs) < 100
