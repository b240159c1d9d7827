"""A person at the page, who goes by what it shows."""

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

    async def invite(self):
        """Returns the link."""
        await self.press("Invite a friend")
        return await self.page.get_by_label("Invite link").input_value()

    async def fight_bot(self, bot, *then):
        await self.follow("All bots")
        await self.press(f"Fight {bot}", *then)
