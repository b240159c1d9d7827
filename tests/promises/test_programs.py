"""A program written against a release keeps working in every later one."""

import json
from pathlib import Path

HERE = Path(__file__).parent


def test_every_command_flag_exported_name_and_argument_is_still_there(release, today):
    then, now = (json.loads(version.python(HERE / "surface.py")) for version in (release, today))
    assert {fact: now.get(fact, "gone") for fact in then} == then


def plays(version, server):
    server.start("--password", "sesame")
    return version.python(HERE / "program.py", server.url) == "All was as promised.\n"


def test_a_releases_client_plays_in_todays_lobby(release, server):
    assert plays(release, server)


def test_todays_client_plays_in_a_releases_lobby(today, old_server):
    assert plays(today, old_server)
