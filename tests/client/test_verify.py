import json
from dataclasses import asdict

import pytest

from throwdown.game import Move
from throwdown.game.scoring import FirstTo
from throwdown.game.transcript import FighterInfo, Round, Transcript
from throwdown.game.transcript_check import first_fault, how_it_ended, read_transcript

ROCK, PAPER, SCISSORS = Move


def round_of(number, *moves):
    salts = tuple(move and f"{number:016x}{seat:016x}" for seat, move in enumerate(moves))
    return Round.of("F", number, moves, salts)


@pytest.fixture
def fight():
    throws = [(ROCK, SCISSORS), (PAPER, PAPER), (None, ROCK), (SCISSORS, PAPER)]
    history = [round_of(number, *moves) for number, moves in enumerate(throws, start=1)]
    fighters = (FighterInfo("Zoë", False, "Z"), FighterInfo("Bob", False, "B"))
    transcript = Transcript("F", fighters, FirstTo(2), (2, 1), history, 0, "finished")
    return json.loads(json.dumps(asdict(transcript)))


def fault_in(fight):
    return first_fault(read_transcript(json.dumps(fight).encode()))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_however_a_transcript_is_saved_the_answer_is_the_same(fight, encoding, line_end):
    def answer():
        text = json.dumps(fight, indent="\t", ensure_ascii=False, sort_keys=True) + "\n"
        return first_fault(read_transcript(text.replace("\n", line_end).encode(encoding)))

    assert answer() is None
    fight["history"][1]["moves"][1] = "rock"
    assert answer() == "Round 2 is wrong: the seal of Bob does not match rock and its salt."


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (["fight"], "G", "Round 1 is wrong: the seal of Zoë"),
        (["history", 3, "salts", 0], "f" * 32, "Round 4 is wrong: the seal of Zoë"),
        (["history", 0, "salts", 1], "abc", "Round 1 is wrong: the salt of Bob"),
        (["history", 0, "seals", 1], None, "Round 1 is wrong: the seal of Bob"),
        (["history", 2, "seals", 0], "f" * 64, "Round 3 is wrong: Zoë has a seal or a salt"),
        (["history", 1, "winner"], 1, "Round 2 is wrong: it is given to Bob"),
        (["history", 1, "round"], 3, "Round 2 is wrong: round 3 stands in its place"),
        (["format"], {"first_to": 1}, "Round 2 is wrong: the fight was already over"),
        (["score"], [2, 0], "The score is wrong: it is given as 2-0, but the rounds add up to 2-1"),
        (["winner"], 1, "The result is wrong: it is given to Bob"),
        (["reason"], "timeout", "The result is wrong"),
        (["reason"], None, "The result is wrong: Zoë has won a fight that is not over"),
        (["format"], {"rounds": 5}, "The result is wrong"),
    ],
)
def test_the_first_thing_that_is_wrong_is_named(fight, path, value, fault):
    place = fight
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    assert fault_in(fight).startswith(fault)


@pytest.mark.parametrize(("winner", "reason"), [(None, None), (1, "resigned"), (None, "abandoned")])
def test_a_fight_may_be_live_or_cut_short(fight, winner, reason):
    assert fault_in(fight | {"format": {"rounds": 9}, "winner": winner, "reason": reason}) is None


@pytest.mark.parametrize(
    ("reason", "stopped", "words"),
    [
        ("resigned", True, "Zoë stopped"),
        ("resigned", False, "Zoë resigned"),
        ("timeout", False, "Zoë ran out of time"),
    ],
)
def test_a_fight_that_was_cut_short_says_who_left_and_how(fight, reason, stopped, words):
    fight |= {"winner": 1, "reason": reason, "stopped": stopped}
    assert how_it_ended(read_transcript(json.dumps(fight).encode())) == words


def test_only_a_fight_against_a_bot_can_be_stopped(fight):
    fight |= {"format": {"rounds": 9}, "winner": 1, "reason": "resigned", "stopped": True}
    assert "given as stopped" in fault_in(fight)
    fight["fighters"][1]["bot"] = True
    assert fault_in(fight) is None


def test_the_command_says_what_it_found_in_its_status(fight, run, tmp_path):
    file = tmp_path / "fight.json"
    file.write_text(json.dumps(fight), "utf-16")
    good = run("verify", file)
    assert (good.returncode, good.lines[0]) == (0, "Zoë 2-1 Bob (first to 2, finished)")
    assert "cannot prove when a seal was made" in " ".join(good.lines)

    fight["fighters"][1]["name"] = "\x1b[2JBob"
    fight["history"][3]["winner"] = 1
    bad = run("verify", "-", stdin=json.dumps(fight).encode())
    assert (bad.returncode, bad.lines[-1][:16]) == (1, "Round 4 is wrong")
    assert b"\x1b" not in bad.stdout

    pruned = fight | {"history": [], "pruned": True}
    assert run("verify", "-", stdin=json.dumps(pruned).encode()).returncode == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"<html>", "Invalid JSON"),
        (b"[" * 100_000, "Invalid JSON"),
        (b"{}", "fight: Field required"),
    ],
    ids=["empty", "html", "deep", "other json"],
)
def test_what_is_no_transcript_gets_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        read_transcript(data)


def test_checking_a_file_loads_no_network_code(fight, run, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = run("verify", "-", stdin=json.dumps(fight).encode())
    assert b"throwdown.game.transcript_check" in done.stderr
    assert (done.returncode, b"websockets" in done.stderr) == (0, False)


def test_a_move_that_does_not_exist_is_placed_in_its_round(fight):
    fight["history"][1]["moves"][0] = "lizard"
    with pytest.raises(ValueError, match="round 2, moves"):
        fault_in(fight)


def test_a_fight_is_checked_by_its_link_behind_a_password(server, run, monkeypatch):
    password = "sésame & 100%"
    server.start("--password", password)
    monkeypatch.setenv("THROWDOWN_PASSWORD", password)
    played = run("play", server.url, "--bot", "dice", "--rounds", 2, stdin=b"r\np\n")
    link = next(line.split()[-1] for line in played.lines if "#/fight/" in line)
    assert run("verify", link).lines[1] == "OK: seals, winners and score are right in 2 rounds."
    for arguments, cause in [
        ([link, "--password", "wrong"], "not this lobby's password"),
        ([link + "x"], "Nothing is at"),
        ([server.url], "names no fight"),
    ]:
        refused = run("verify", *arguments)
        assert (refused.returncode, len(refused.errors)) == (2, 1)
        assert cause in refused.errors[0]


def test_a_contests_fight_between_people_can_be_called_off(fight):
    fight |= {"format": {"first_to": 9}, "contest": "C", "winner": 1, "stopped": True}
    assert fault_in(fight | {"reason": "resigned"}) is None
    assert "given as stopped" in fault_in(fight | {"reason": "timeout"})
