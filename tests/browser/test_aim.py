"""Every press counts once, where it was aimed. These go by the spot, as a finger does."""

import pytest
from playwright.async_api import expect

from support.players import invite

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def aim_at(visitor, name):
    await visitor.button(name).click(trial=True)
    box = await visitor.button(name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def double_tap(visitor, name, sign):
    """The second tap comes just after the first has changed the screen."""
    spot = await aim_at(visitor, name)
    await tap_after(visitor, spot, visitor.page.mouse.click(*spot), sign)


async def tap_after(visitor, spot, cause, sign):
    """No control may lie under the spot at the moment that the sign appears."""
    watch = """([[x, y], sign]) => { window.hit = new Promise((done) => {
      const look = () => app.textContent.includes(sign) &&
        done(document.elementFromPoint(x, y).closest("button, a")?.textContent ?? null);
      new MutationObserver(look).observe(app, { subtree: true, childList: true });
    }); }"""
    await visitor.page.evaluate(watch, [spot, sign])
    await cause
    assert await visitor.page.evaluate("window.hit") is None


async def test_a_late_or_second_tap_lands_on_nothing_that_has_just_appeared(lobby, visit, join):
    ann, bob = await visit(), await join("Bob")
    await double_tap(ann, "Invite a friend", "Cancel invite")
    link = await ann.page.get_by_label("Invite link").input_value()
    await bob.send("accept", challenge=link.rsplit("/", 1)[1])
    fight = (await bob.expect("round_started"))["fight"]
    spot = await aim_at(ann, "Scissors")
    await tap_after(ann, spot, bob.send("resign", fight=fight), "You win!")

    await ann.press("New opponent", "Cancel")
    await ann.go("")
    await ann.fight_bot("dice")
    await double_tap(ann, "Resign", "Give up?")
    await double_tap(ann, "Yes, resign", "You resigned")


async def test_the_first_click_on_accept_after_typing_a_name_counts(lobby, relay, device, join):
    ann, bob = await join("Ann"), await device()
    await bob.page.goto(f"{relay.url}#/invite/{await invite(ann)}")
    await aim_at(bob, "Accept")
    await bob.name_field.fill("Bob")
    # The field is left when the button goes down, and the answer comes before it goes up.
    await bob.button("Accept").click(delay=200)
    await bob.sees("Bob vs Ann")
    await expect(bob.button("Rock")).to_be_visible()
