"""A person at the page, who goes by what it shows."""

import json
import re

from playwright.async_api import expect

PATIENCE_MS = 30_000
LAN_NAME = "game.test"


def wording(text):
    """Matches the text, whatever direction marks stand around the names in it."""
    return re.compile("[\u2068\u2069]?".join(map(re.escape, text)))


class Visitor:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.name_field = page.get_by_label("Your name")
        self.announcements = page.get_by_role("log")

    async def arrive(self, name=None, url=None):
        self.url = url or self.url
        await self.page.goto(self.url)
        await expect(self.name_field).not_to_be_empty()
        if name:
            await self.name_field.fill(name)
            await self.name_field.press("Enter")
        return self

    async def go(self, path):
        await self.page.goto(f"{self.url}#/{path}")

    async def new_tab(self):
        return Visitor(await self.page.context.new_page(), self.url)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def press(self, *names):
        for name in names:
            await self.button(name).click()

    async def follow(self, name):
        await self.page.get_by_role("link", name=name).first.click()

    async def sees(self, *texts):
        for text in texts:
            await expect(self.page.locator("#app")).to_contain_text(wording(text))

    async def does_not_see(self, text):
        await expect(self.page.locator("#app")).not_to_contain_text(wording(text))

    async def sees_score(self, score):
        await expect(self.page.locator(".score")).to_have_text(f"Score {score}")

    async def hears(self, text):
        await expect(self.announcements).to_contain_text(wording(text))

    async def choose_format(self, kind, length):
        await self.page.get_by_text(kind, exact=True).click()
        await self.page.get_by_role("spinbutton").fill(str(length))
        await self.page.keyboard.press("Enter")

    async def invite(self):
        """Returns the link."""
        await self.press("Invite a friend")
        return await self.page.get_by_label("Invite link").input_value()

    async def start_fight_with(self, player):
        """Invite a player who has no page, and return the fight's id."""
        await player.send("accept", challenge=(await self.invite()).rsplit("/", 1)[1])
        await expect(self.button("Rock")).to_be_enabled()
        return (await player.expect("round_started", round=1))["fight"]

    async def intercept(self, rewrite):
        """Put a liar in the server's place: `rewrite` turns each message into a list of them.

        Returns the list that will hold all that the page sends.
        """
        sent = []

        def connect(to_page):
            to_lobby = to_page.connect_to_server()

            def pass_up(frame):
                sent.append(json.loads(frame))
                to_lobby.send(frame)

            def pass_down(frame):
                to_page.send(
                    json.dumps([told for each in json.loads(frame) for told in rewrite(each)])
                )

            to_page.on_message(pass_up)
            to_lobby.on_message(pass_down)

        await self.page.route_web_socket("**/ws", connect)
        return sent
