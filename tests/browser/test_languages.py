"""A browser set to each language plays without meeting English."""

import json
import re

import pytest
from page_source import PAGE
from playwright.async_api import expect

from browser.party_evening import PLAY_ON_SIGHT
from support.parties import play_out
from throwdown.bots.registry import ROSTER
from throwdown.server.languages import Languages

pytestmark = pytest.mark.asyncio(loop_scope="module")

LOCALES = {"es-MX": "es", "de-AT": "de", "pt-PT": "pt-BR", "ja-JP": "ja", "zh-CN": "zh-Hans"}
# All that is ever drawn or spoken, however briefly.
NOTE_TEXT = """
window.met = new Set();
new MutationObserver(() => {
  const parts = document.querySelectorAll("title, body :not(option, noscript, code, .avatar)");
  for (const part of parts) {
    for (const node of part.childNodes) if (node instanceof Text) met.add(node.data);
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder"]) {
      met.add(part.getAttribute(name) ?? "");
    }
  }
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
WRAPPED = """(parts) => parts
  .filter((part) => part.offsetHeight > 2 * parseFloat(getComputedStyle(part).fontSize))
  .map((part) => part.textContent)"""
TODAY = "(tag) => new Date().toLocaleDateString(tag, { month: 'short' })"


def latin_words(*texts):
    """Capitals alone are codes and keys."""
    words = re.findall(r"[A-Za-zÀ-ÿ]+", " ".join(texts))
    return {word.lower() for word in words if not word.isupper()}


def vocabulary(tag):
    """Of the file's wordings, since its keys and placeholders are English."""
    own = (PAGE / "words" / f"{tag}.json").read_text()
    return latin_words(re.sub(r'"[\w.-]+":|\{\w+\}', "", own))


@pytest.mark.parametrize("locale", LOCALES)
async def test_a_fight_and_a_party_have_no_english(lobby, relay, device, join, locale):
    language = Languages().find(LOCALES[locale])
    ann = await device(locale=locale, viewport={"width": 320, "height": 480})
    say, bob = language.say, await join("Bob")
    page, requested = ann.page, []

    async def press(*keys):
        """Without waiting out the guard against taps on what has just appeared."""
        for key in keys:
            await ann.button(say(key)).dispatch_event("click")

    page.on("request", lambda request: requested.append(request.url))
    await page.add_init_script(f"delete window.AudioContext; {NOTE_TEXT}")
    await page.goto(relay.url)
    name = page.get_by_label(say("account.name"))
    await expect(name).not_to_be_empty()
    await page.wait_for_load_state("networkidle")
    assert relay.bytes_served < 150_000
    assert await page.locator("html").get_attribute("lang") == language.tag
    assert await name.input_value() in language.player_names

    await name.fill("Bob")
    await name.press("Enter")
    await ann.sees(say("refusal.name_taken", name="Bob"))
    await name.fill("")
    await name.press("Enter")
    await page.get_by_label(say("picker.unit.first_to"), exact=True).fill("1")
    await page.keyboard.press("Tab")
    await page.evaluate(PLAY_ON_SIGHT, 1)
    await press("lobby.play", "button.play_now")
    await expect(ann.button(say("result.rematch"))).to_be_visible()
    await expect(page.locator(".reason")).not_to_be_empty()
    await page.evaluate("location.hash = '#/tells'")
    await expect(page.locator(".bar").first).to_have_css("background-image", re.compile("gradient"))
    await page.evaluate("location.hash = '#/you'")
    await expect(page.locator("dt")).to_have_count(4)
    assert await page.locator("dt").evaluate_all(WRAPPED) == []
    await page.evaluate("location.hash = '#/'")

    await press("lobby.party")
    link = await page.get_by_label(say("share.link")).input_value()
    await bob.send("join_party", party=link.rsplit("/", 1)[1])
    await ann.sees(say("member.title", online=2, size=2))
    await page.get_by_label(say("option.first_to")).fill("1")
    await page.get_by_label(say("option.pause")).fill("0")
    await page.keyboard.press("Tab")
    await press("start.go")
    await play_out(bob)
    await ann.sees(say("placing.final"))

    met = await page.evaluate("[...met]")
    assert {say("move.rock"), say("game.name.knockout")} <= {*met}
    known = latin_words("Bob", *ROSTER, await page.evaluate(TODAY, language.tag))
    assert latin_words(*met) - vocabulary(language.tag) - known == set()
    assert {*re.findall(r"/words/([\w-]+)[\w.]*\.json", " ".join(requested))} == {language.tag}


async def test_a_switch_takes_at_once_and_is_remembered(chromium, server, device, tmp_path):
    (folder := tmp_path / "languages").mkdir()
    french = {"language.name": "<i>Français", "lobby.play": "<b>Jouer</b>"}
    (folder / "fr.json").write_text(json.dumps(french))
    server.start("--languages", str(folder))
    ann, requested = await device(locale="de"), []
    await ann.page.goto(server.url)
    await ann.press("Party starten")
    await ann.sees("Deine Party ist eröffnet")

    await ann.page.get_by_label("Sprache").select_option(label="日本語")
    await ann.sees("パーティーを開きました")
    await expect(ann.page.locator("html")).to_have_attribute("lang", "ja")
    link = ann.page.locator(".link-field input")
    await expect(link).to_have_value(re.compile(r"/\?p=[\w-]{24}\.ja#/party/\w+$"))
    await ann.page.get_by_label("言語").select_option(label="<i>Français")
    await ann.sees("Your party is open")

    ann.page.on("request", lambda request: requested.append(request.url))
    await ann.page.goto(server.url)
    await ann.sees("<b>Jouer</b>", "Invite a friend")
    assert {*re.findall(r"/words/([\w-]+)[\w.]*\.json", " ".join(requested))} == {"fr"}
