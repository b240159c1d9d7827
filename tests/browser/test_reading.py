"""The page can be read: on the smallest screens, in big text, in the dark and in translation."""

import pytest
from playwright.async_api import expect

from support.players import play_hand, play_round, start_fight

pytestmark = pytest.mark.asyncio(loop_scope="module")

# Those of the parts that reach off the screen, or that share any of it with another.
CROWDED = """(selector) => {
  const parts = [...document.querySelectorAll(selector)];
  const precedes = (a, b) => a.right <= b.left + 1 || a.bottom <= b.top + 1;
  const meet = (a, b) => !precedes(a, b) && !precedes(b, a);
  return parts.filter((part) => {
    const box = part.getBoundingClientRect();
    if (box.right > innerWidth + 1) return true;
    if (part.matches(".move") && box.bottom > innerHeight) return true;
    return parts.some((other) => other !== part && meet(box, other.getBoundingClientRect()));
  }).map((part) => part.className || part.textContent);
}"""
PARTS = """.brand, .masthead nav, .banner, .toast, .score, .thrown, .clock, .stage-label, .caption,
  .move, .asides > *"""
# Text that spills out of its box, or is left room for only a few letters.
SQUEEZED = """() => [...app.querySelectorAll("main :is(th, td, p, a, button, span, strong, bdi)")]
  .filter((part) => {
    if (part.closest(".unseen, [aria-hidden=true]") || !part.textContent.trim()) return false;
    const box = part.getBoundingClientRect();
    const isCut = part.scrollWidth > part.clientWidth + 1;
    const isNarrow = box.width < 4 * parseFloat(getComputedStyle(part).fontSize);
    if (part.matches(".name")) return isCut && isNarrow;
    return isCut || box.right > innerWidth || (isNarrow && part.textContent.length > 15);
  }).map((part) => part.textContent)"""
BIG_TEXT = [(320, 568, 24), (390, 750, 32)]
RING_AND_GROUND = """(heading) => [
  getComputedStyle(heading).outlineColor, getComputedStyle(heading.parentNode).backgroundColor,
].map((colour) => colour.match(/[\\d.]+/g).slice(0, 3).map(Number))"""


def luminance(colour):
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


async def resize(visitor, width, height, text):
    await visitor.page.set_viewport_size({"width": width, "height": height})
    settings = await visitor.page.context.new_cdp_session(visitor.page)
    await settings.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    await visitor.page.evaluate("scrollTo(0, 0)")


async def test_nothing_covers_a_fight_on_a_small_screen_or_in_big_text(lobby, visit, join):
    ann, bob = await visit("Ann"), await join("Bob")
    await ann.fight_bot("dice", "Rock")
    await bob.send("challenge", to="Ann")
    await ann.press("Copy link")
    await ann.sees("Round 2", "Bob challenges you")
    await expect(ann.page.locator(".toast")).to_be_visible()
    for size in [(320, 568, 16), (568, 320, 16), (390, 750, 24), (568, 320, 24)]:
        await resize(ann, *size)
        assert await ann.page.evaluate(CROWDED, PARTS) == [], size


async def test_a_pests_menu_leaves_the_clock_clear_and_the_moves_in_place(lobby, visit, join):
    ann, bob = await visit("Ann", viewport={"width": 320, "height": 568}), await join("Bob")
    await ann.fight_bot("dice")
    await ann.sees("Make your throw")
    await bob.send("challenge", to="Ann")
    await ann.sees("Bob challenges you")
    before = await ann.button("Rock").bounding_box()
    await ann.page.locator(".pest-opener").dispatch_event("click")
    await ann.sees("Report name")
    assert await ann.page.evaluate(CROWDED, PARTS) == []
    assert await ann.button("Rock").bounding_box() == before


async def test_in_big_text_the_result_comes_into_view_and_no_screen_is_squeezed(lobby, visit, join):
    ann, bob = await visit("Annabelle"), await join("Bobby Longname")

    async def check_screen():
        for size in BIG_TEXT:
            await resize(ann, *size)
            assert await ann.page.evaluate(SQUEEZED) == [], (ann.page.url, size)

    link = await ann.invite()
    await check_screen()
    await bob.send("accept", challenge=link.rsplit("/", 1)[1])
    fight = (await bob.expect("round_started"))["fight"]
    await bob.send("throw", fight=fight, round=1, move="rock")
    await ann.press("Paper")
    await ann.sees("Round 2")
    await bob.send("resign", fight=fight)
    await expect(ann.page.get_by_role("heading", name="You win!")).to_be_in_viewport(ratio=1)
    await check_screen()
    await ann.go("ahead")
    await ann.sees("Choose your throws")
    await ann.page.keyboard.type("rrr")
    await ann.press("Get the link")
    link = await ann.page.get_by_label("Link to your hand").input_value()
    bob.unread.clear()
    await play_hand(bob, link.rsplit("/", 1)[1], "rock", "rock", "rock")
    signs = {"": "While you were away", "you": "Replay", "leaderboard": "Rating", "tells": "100%"}
    for path, sign in signs.items():
        await ann.go(path)
        await ann.sees(sign)
        await check_screen()


async def test_a_translation_outlasts_the_clock_and_a_win_has_a_clear_focus_ring(
    lobby, visit, join
):
    ann, bob = await visit(color_scheme="dark"), await join("Bob")
    await bob.send("accept", challenge=(await ann.invite()).rsplit("/", 1)[1])
    await ann.sees("Make your throw")
    # As browsers do it: the text gives way to an element of their own.
    caption, clock = ann.page.locator(".caption strong"), ann.page.get_by_role("timer")
    await caption.evaluate("""(line) => line.replaceChildren(
        Object.assign(document.createElement("font"), { textContent: "Haz tu jugada" }))""")
    await expect(clock).not_to_have_text(await clock.inner_text())
    assert await caption.inner_text() == "Haz tu jugada"
    await ann.button("Rock").press("Enter")
    await expect(caption).to_have_text("You threw rock")

    await bob.send("resign", fight=(await bob.expect("round_started"))["fight"])
    heading = ann.page.get_by_role("heading", name="You win!")
    await expect(heading).to_be_focused()
    dark, light = sorted(map(luminance, await heading.evaluate(RING_AND_GROUND)))
    assert (light + 0.05) / (dark + 0.05) >= 3


async def test_back_from_a_replay_finds_your_place(lobby, device, join):
    ann, bob = await join("Ann"), await join("Bob")
    for _ in range(22):
        fight = await start_fight(ann, bob, first_to=1)
        await play_round(ann, bob, fight, 1, "paper", "rock")
        await ann.expect("fight_ended", fight=fight)
    phone = await device()
    await phone.go(f"carry/{ann.token}")
    await phone.press("Sign in")
    await phone.follow("You")
    await phone.press("Older fights")
    oldest = phone.page.get_by_role("link", name="Replay the fight").nth(21)
    await oldest.click()
    await phone.sees("Final score")
    await phone.page.go_back()
    await expect(oldest).to_be_in_viewport()
