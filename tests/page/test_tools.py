"""The checks of `make check` can fail, and the published schema fits what is really sent."""

import json

import check_page
import generate
import jsonschema
import pytest
from page_source import ROOT, first_load


@pytest.mark.parametrize(
    ("modules", "fault"),
    [
        ({"state/a.js": 'import { b } from "../widgets/b.js";'}, "may not import widgets/b.js"),
        ({"state/a.js": 'const b = import("../screens/b.js");'}, "may not import screens/b.js"),
        ({"wire/a.js": 'import {\n  b,\n} from "../device/b.js";'}, "may not import device/b.js"),
        ({"state/a.js": 'import "./b.js";', "state/b.js": 'import "./a.js";'}, "in a circle"),
        ({"misc/a.js": ""}, "none of the page's folders"),
    ],
)
def test_an_import_against_the_order_is_found(modules, fault):
    [found] = check_page.import_faults(modules)
    assert fault in found


def test_a_handler_registered_on_import_is_found():
    code = 'const a = 1;\non("welcome", () => {\n  go();\n});'
    [found] = check_page.effect_faults({"state/a.js": code, "main.js": code})
    assert found.startswith("state/a.js does something on import")


def test_unused_sentences_and_incomplete_plurals_are_found():
    words = {"a.b": "", "move.rock": "", "won.you": "", "theirs": "", "spare": ""}
    words |= {"move.few": {"other": ""}, "move.odd": {"one": "{a}", "other": "{b}"}}
    code = 'say("a.b"); say(`move.${move}`); about("won"); say(`${stem}.you`)'
    assert [*check_page.word_faults(code, words, ["theirs"])] == [
        "nothing uses the sentence spare",
        "move.few needs the plural forms one and other",
        "the plural forms of move.odd have different placeholders",
    ]


def test_the_index_gets_its_words_and_only_the_first_loads_modules(tmp_path):
    modules = {"main.js": 'import { a } from "./a.js";', "a.js": 'const b = import("./b.js");'}
    old = '<p data-words="k">?</p><i data-words="k" title="?">'
    old += '<link rel="modulepreload" href="">\n'
    new = generate.filled_index(old, first_load(modules), {"k": "A & B"})
    assert new == old.replace("?", "A &amp; B").replace('href=""', 'href="a.js"')

    (index := tmp_path / "index.html").write_text(old)
    assert generate.stale({index: new}) == [index]
    assert generate.stale({index: old}) == []


async def test_the_published_schema_fits_a_real_conversation(visit):
    schema = json.loads((ROOT / "docs/protocol.schema.json").read_bytes())
    validator = jsonschema.Draft202012Validator(schema)
    ann = await visit("Ann")
    await ann.invite()
    await ann.press("Play it now", "Rock", "Wave", "Resign", "Yes, resign")
    await ann.sees("You resigned")

    for frame in [*ann.network.sent, ann.network.received]:
        validator.validate(frame)
    for frame in [{"type": "throw"}, {"on": True}, [{"type": "sealed", "seat": 2}]]:
        assert not validator.is_valid(frame)
