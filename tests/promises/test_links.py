"""Links with a preview's query open in every release's terminal, and in today's."""

import asyncio
import json

from support.players import Player


async def test_todays_links_open_in_each_terminal(release, today, server, tmp_path):
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME"), str(tmp_path / "home"))
    server.start()
    ann = await Player.join(server.socket_url, "Ann", language="pt-BR")
    for version in (release, today):
        await ann.send("challenge", invite=True, first_to=1)
        link = (await ann.expect("challenge_opened"))["link"]
        assert "?i=" in link
        guest = asyncio.create_task(
            asyncio.to_thread(version.throwdown, "play", link, stdin="paper\n", env=home)
        )
        fight = (await ann.expect("round_started"))["fight"]
        await ann.send("throw", fight=fight, round=1, move="rock")
        assert "You won" in await guest
        replay = json.loads(server.get(f"api/fights/{fight}/link"))["link"]
        assert "OK" in version.throwdown("verify", replay, env=home)
    await ann.close()
