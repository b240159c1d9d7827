"""Languages as the server reads, picks and serves them."""

import json
import re
import shutil

import check_languages
import pytest
from page_source import PAGE
from websockets.datastructures import Headers

from throwdown.server.errors import StartupError
from throwdown.server.languages import (
    Languages,
    english,
    english_parts,
    read_language,
    shipped_files,
)
from throwdown.server.net.page import read_page
from throwdown.server.players.names import parse_name

HOSTILE = '"><script>alert(1)</script>'


@pytest.fixture
def folder(tmp_path):
    """Makes a host's folder of languages."""

    def with_files(**files):
        for tag, content in files.items():
            body = content if isinstance(content, bytes) else json.dumps(content).encode()
            (tmp_path / f"{tag.replace('_', '-')}.json").write_bytes(body)
        return tmp_path

    return with_files


def fetch(page, path, **headers):
    return page[path].respond(Headers({k.replace("_", "-"): v for k, v in headers.items()}))


@pytest.mark.parametrize(
    ("wanted", "tag"),
    [
        ("es-MX", "es"),
        ("pt-PT", "pt-BR"),
        ("zh-CN", "zh-Hans"),
        ("zh", "zh-Hans"),
        ("zh-TW", "zh-Hans"),
        ("DE_at", "de"),
        ("fr-CH, fr;q=0.9, ja;q=0.8, en;q=0.7", "ja"),
        ("de;q=0.5,es", "es"),
        ("en-GB,de", "en"),
        ("de;q=0", "en"),
        ("de;q=x,*,../ja", "en"),
        (None, "en"),
    ],
)
def test_the_nearest_language_is_found(wanted, tag):
    assert Languages().find(wanted).tag == tag


def test_a_hosts_variant_goes_only_to_those_whom_it_fits_better(folder):
    languages = Languages(folder(zh_Hant={}, es_MX={}, pt_PT={}))
    found = {"zh-HK": "zh-Hant", "zh-SG": "zh-Hans", "es-MX": "es-MX", "es-AR": "es"}
    found |= {"pt-PT": "pt-PT", "pt": "pt-BR"}
    assert {wanted: languages.find(wanted).tag for wanted in found} == found


def test_a_sentence_is_said_with_its_plural_and_its_moves_in_the_language():
    german = Languages().find("de")
    assert [german.say("format.rounds", count=n) for n in (1, 2)] == ["1 Runde", "2 Runden"]
    assert german.say("reason.cycler", move="scissors") == "Schere war an der Reihe"
    assert german.say("fight.title", left="{right}", right="rock") == "{right} gegen rock"


@pytest.mark.parametrize("tag", Languages().by_tag)
def test_each_language_has_a_thousand_names_that_leave_room_for_a_number(tag):
    names = Languages().find(tag).player_names
    assert len(set(names)) == len(names) > 1000
    for name in [max(names, key=len), *names[::41]]:
        assert parse_name(f"{name} 99999999").shown == f"{name} 99999999"


def test_a_hosts_file_lies_over_the_shipped_one_and_then_english(folder, caplog):
    french = {"language.name": "Français", "lobby.play": "Jouer", "gone.long_ago": "?"}
    own = folder(fr=french, de={"lobby.play": "Ran!"}, en={"mood.calm": "chill"})
    page = read_page(PAGE, Languages(own))
    fr, de, en = (json.loads(fetch(page, f"/words/{tag}.json").body) for tag in ("fr", "de", "en"))
    assert (fr["lobby.play"], fr["move.rock"]) == ("Jouer", "Rock")
    assert (de["lobby.play"], de["move.rock"], de["mood.calm"]) == ("Ran!", "Stein", "gelassen")
    assert en == english_parts()[""] | {"mood.calm": "chill"}
    assert json.loads(fetch(page, "/words/fr.party.json").body) == english_parts()[".party"]
    assert "door.join" not in de
    assert caplog.records[0].keys == ["gone.long_ago"]


def test_the_page_comes_in_the_chosen_language_or_else_the_browsers():
    page = read_page(PAGE, Languages())
    for cookie, tag in [
        ("", "ja"),
        ("a=b; throwdown-language=de", "de"),
        ("throwdown-language=xx", "ja"),
    ]:
        response = fetch(page, "/", Accept_Language="ja-JP,en;q=0.5", Cookie=cookie)
        assert f'<html lang="{tag}"' in response.body.decode()
        assert re.findall(r"words/\S+\.json", response.body.decode()) == [f"words/{tag}.json"]
        assert response.headers["Vary"] == "Accept-Encoding, Accept-Language, Cookie"


def test_a_hosts_text_stays_text_in_the_page(folder):
    keys = ["language.name", "app.name", "app.description", "app.needs_script"]
    page = read_page(PAGE, Languages(folder(fr=dict.fromkeys(keys, HOSTILE))))
    markup = fetch(page, "/", Accept_Language="fr").body.decode()
    assert "<script>alert" not in markup
    assert "&quot;&gt;&lt;script&gt;alert" in markup


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("fr", b'{\n"a": }', "line 2"),
        ("fr", b"[]", "should be an object"),
        ("fr", '{"lobby.play": "é"}'.encode("latin-1"), "not saved as UTF-8"),
        ("French", {}, "as in fr.json"),
        ("fr", {"lobby.play": 3}, "lobby.play should be text"),
        ("fr", {"format.rounds": {"lots": ""}}, "format.rounds should be text, or plural forms"),
        ("fr", {"format.rounds": {"one": ""}}, 'needs the plural form "other"'),
        ("fr", {"wait.left": "{nom} est parti"}, "wait.left has the placeholder {nom}"),
        ("fr", {"language.players": [{"first": "A"}]}, "second: Field required"),
        ("fr", {"language.players": [{"first": "A", "second": "\a"}]}, "not made of letters"),
        ("fr", {"language.players": [{"first": "A" * 14, "second": "B"}]}, "makes no name"),
    ],
)
def test_a_broken_file_is_named_with_its_cause(folder, name, content, cause):
    with pytest.raises(StartupError, match=f"{name}.json: .*{re.escape(cause)}"):
        Languages(folder(**{name: content}))


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(StartupError, match="nowhere: No such file"):
        Languages(tmp_path / "nowhere")


def test_a_copy_of_a_shipped_file_is_a_good_start(tmp_path):
    shutil.copy(PAGE / "words/es.json", tmp_path / "gl.json")
    assert Languages(tmp_path).find("gl").say("move.rock") == "Piedra"


@pytest.mark.parametrize("path", shipped_files(), ids=lambda path: path.stem)
def test_a_shipped_file_passes_what_is_asked_of_a_hosts(path, caplog):
    assert read_language(path) == Languages().find(path.stem)
    assert caplog.records == []


def test_the_check_finds_what_a_translation_lacks_or_adds():
    english = {"a": "A", "b": "{x}", "c": "C", "d": {"one": "a", "other": "{count}"}, "e": "E"}
    english |= {"fine": {"one": "{count}", "other": "{count}"}, "flat": {"other": ""}}
    own = {"language.name": "X", "b": "", "c": "{x}", "d": {"other": "{count}"}, "e": {"one": "1"}}
    own |= {"fine": {"one": "one", "other": "{count}"}, "flat": "F", "z": "Z"}
    assert [*check_languages.translation_faults(own, english, {"one", "other"})] == [
        "a is missing",
        "language.players is missing",
        "z is not in English",
        "b lacks {x}",
        "b is empty",
        "c has an unknown {x}",
        "d needs the plural forms one, other",
        "e needs the plural forms one, other",
        "flat needs the plural forms one, other",
    ]


def test_the_check_takes_plural_forms_from_intl(node_program):
    assert check_languages.plural_forms("pl") == {"one", "few", "many", "other"}


def test_the_check_finds_sentences_outside_the_catalogue():
    code = """
        h("p.hint", { class: "big", "aria-label": "close" }, say("a.b"), " ", /["(]/u, "vs");
        report(`${name} has left`); go("lobby"); const title = done ? "Over" : say("x");
        throw new Error("only for us"); if (event.key === "Escape") h("b", `${a}:${b}`);
    """
    found = ['"close"', '"vs"', "`${name} has left`", '"Over"']
    assert [*check_languages.sentences_in_code(code)] == found
    markup = '<p data-words="a">Said</p><!-- A note --><p title="Tip">Stray</p>'
    assert check_languages.sentences_in_markup(markup) == ["Tip", "Stray"]
    styles = 'a { content: "new"; align-content: "end"; content: "\\2713ab" }'
    assert check_languages.sentences_in_styles(styles) == ['"new"']


@pytest.mark.parametrize("path", shipped_files(), ids=lambda path: path.stem)
def test_no_english_sentence_stands_in_for_a_translation(path):
    own = json.loads(path.read_bytes())
    copied = [str(own[key]) for key, text in english().sentences.items() if own.get(key) == text]
    assert [text for text in copied if re.search(r"[a-z] [a-z]", text)] == []


def test_code_is_served_without_its_types_to_leave_room_for_a_language(tmp_path):
    (tmp_path / "a.js").write_text('/**\n * @type {A}\n */\nf(/** @type {B} */ ("a/** b */"));\n')
    page = read_page(tmp_path, Languages())
    assert fetch(page, "/a.js").body == b'\n\n\nf( ("a/** b */"));\n'
