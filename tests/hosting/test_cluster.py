"""Three real nodes under a crowd: killed, stalled, replaced, and left without their services."""

import asyncio
import os
import signal
import time
from collections import Counter
from contextlib import ExitStack, asynccontextmanager
from statistics import median

import pytest
from hosting.nodes import metric
from hosting.proxies import CLUSTER, Proxy
from hosting.python_clients import PythonClients
from hosting.roaming_crowd import CONTESTS, RoamingCrowd

from support import postgres
from support.commands import admin, query, sized, status_of, until, win_a_fight

CLOCK = 4  # shorter than any of the faults, so a clock that ran on would cost somebody a round
OUTAGE = sized(5, 65)
STALL = sized(5, 30)
KILLS = sized(1, int(os.environ.get("KILLS") or 100))
# The crowd takes up to 0.25 s a round. Beside other tests, it is enough that no lease ran out.
NO_PAUSE = sized(4.5, 2)

# The database itself notes any commit that leaves somebody in two fights.
WATCH_FOR_TWO_FIGHTS = """
    CREATE SCHEMA test;
    CREATE TABLE test.in_two_fights (fight text);
    CREATE FUNCTION test.look() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO test.in_two_fights SELECT id FROM fights WHERE reason IS NULL AND id != NEW.id
        AND (player0 IN (NEW.player0, NEW.player1) OR player1 IN (NEW.player0, NEW.player1));
        RETURN NULL;
    END $$;
    CREATE CONSTRAINT TRIGGER look AFTER INSERT ON fights DEFERRABLE INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION test.look()"""


@pytest.fixture
async def nodes(nodes):
    await nodes.start("--rate-limit", "0", "--round-clock", str(CLOCK))
    postgres.server().run(WATCH_FOR_TWO_FIGHTS, nodes.db)
    return nodes


@pytest.fixture
def proxy(nodes, tmp_path):
    proxy = Proxy(CLUSTER, tmp_path, *(node.port for node in nodes))
    try:
        yield proxy.start()
    finally:
        proxy.stop()


@pytest.fixture
async def python_clients(proxy, today, release, tmp_path):
    """Today's and a release's. They must play on afterwards, and must have raised no alarm."""
    with ExitStack() as stack:
        programs = [
            stack.enter_context(PythonClients(tmp_path / f"{name}.out").running(version, proxy))
            for name, version in {"today": today, "release": release}.items()
        ]
        await asyncio.gather(*(each.play_on() for each in programs))
        yield
        await asyncio.gather(*(each.play_on() for each in programs))
        reveals, restarts, alarms = (
            sum(each.count(event) for each in programs)
            for event in ("Revealed", "RoundRestarted", "SealMismatch")
        )
    print(f"Python clients: {reveals} reveals, {restarts} restarted rounds, {alarms} alarms.")
    assert not alarms


@asynccontextmanager
async def crowd_on(nodes):
    """On leaving, it holds the lobby to all that it showed."""
    async with RoamingCrowd(nodes, CLOCK).playing() as crowd:
        yield crowd
        await crowd.finish()
    admin(nodes.db, "backup", copy := nodes[0].log.with_name("copy.db"))
    crowd.check_stored(copy)
    assert query(copy, "SELECT * FROM fights WHERE reason != 'finished'") == []
    assert query(copy, "SELECT * FROM rounds WHERE move0 IS NULL OR move1 IS NULL") == []
    assert query(copy, "SELECT * FROM entrants WHERE withdrawn") == []
    assert query(nodes.db, "SELECT * FROM test.in_two_fights") == []
    for contest, shown in crowd.showdowns.items():
        stored = nodes[0].get_json(f"api/contests/{contest}")["rounds"]
        assert shown.items() <= {each["round"]: each["counts"] for each in stored}.items()
    print(
        f"\nAll {sum(map(len, crowd.shown.values()))} rounds, {len(crowd.results)} results and "
        f"{len(crowd.contests)} contests were stored as shown. Refusals: {dict(crowd.refusals)}"
    )
    assert crowd.surprises == []


def check_full_clocks(crowd, pauses):
    """Returns how many it checked. A clock that only stood still would lack a second or more."""
    checked = 0
    for fight, pause in pauses.items():
        halfway = pause.ended_at - pause.seconds / 2
        said = [seconds for at, seconds in crowd.clocks[fight, pause.next_step] if at > halfway]
        if pause.seconds > CLOCK and said:
            full = CLOCK * (20 if None in crowd.seats[fight].values() else 1)
            assert max(said) > full - 0.75
            checked += 1
    return checked


@pytest.mark.usefixtures("python_clients")
async def test_after_kill_9_its_fights_go_on_within_15_s_and_no_other_pauses(nodes):
    times, bystanders, leaders, held_up = [], [], 0, 0
    async with crowd_on(nodes) as crowd:
        for kill in range(KILLS):
            await asyncio.sleep(crowd.chance.uniform(0, 0.5))
            leader = await asyncio.to_thread(nodes.leader)
            victim = crowd.chance.choice(nodes) if kill else leader
            leaders += victim is leader
            await until(lambda: metric(victim, "fights_live"), "a fight on it")  # noqa: B023
            await until(lambda: crowd.untouched_by(victim), "a fight elsewhere")  # noqa: B023
            untouched, killed_at = crowd.untouched_by(victim), time.monotonic()
            victim.stop()
            # A supervisor may bring it back before the others have missed it, or only later.
            at_once = kill and crowd.chance.random() < 0.5
            pauses, *_ = await asyncio.gather(
                crowd.go_on(), *([nodes.restart(victim)] if at_once else [])
            )
            times.append(max(each.ended_at for each in pauses.values()) - killed_at)
            bystanders += [pauses[fight].seconds for fight in untouched]
            held_up += check_full_clocks(crowd, pauses)
            if not at_once:
                await nodes.restart(victim)
    print(
        f"{KILLS} kills, {leaders} of them the leader's. All fights and the contest had gone on "
        f"after {median(times):.1f} s at the median, and {max(times):.1f} s at worst. The longest "
        f"round of {len(bystanders)} fights with no player there was {max(bystanders):.2f} s."
    )
    assert max(times) < 15
    assert max(bystanders) < NO_PAUSE
    assert held_up >= KILLS


@pytest.mark.parametrize("role", sized(["leader"], ["leader", "follower"]))
async def test_a_stopped_node_shows_nothing_of_its_own_and_rejoins(nodes, join, role):
    async with crowd_on(nodes) as crowd:
        node = nodes[0 if role == "leader" else 1]
        await until(lambda: metric(node, "fights_live"), "a fight on it")
        node.process.send_signal(signal.SIGSTOP)
        try:
            pauses, _ = await asyncio.gather(crowd.go_on(15), asyncio.sleep(STALL))
        finally:
            node.process.send_signal(signal.SIGCONT)
        woken_at = time.monotonic()
        assert check_full_clocks(crowd, pauses)
        await until(lambda: "starts afresh" in node.log.read_text(), "it to notice")
        await until(nodes.are_healthy, "it to rejoin")
        back = time.monotonic() - woken_at
        assert await asyncio.to_thread(nodes.leader) is not node
        for fight in [*crowd.results]:
            told = [await asyncio.to_thread(each.get, f"api/fights/{fight}") for each in nodes]
            assert len(set(told)) == 1
        await win_a_fight(await join(node.socket_url), await join(nodes[2].socket_url))
    print(
        f"The {role} stopped for {STALL} s. Fights stood still for up to "
        f"{max(pauses.values()).seconds:.1f} s, and it rejoined in {back:.1f} s."
    )


@asynccontextmanager
async def steady_requests(proxy):
    """Counts their statuses. One path needs only a node, one the database, and one the leader."""
    statuses, done = Counter(), False

    def keep_asking(path):
        while not done:
            statuses[path, proxy.get(path).status] += 1
            time.sleep(0.02)

    paths = ("/main.js", "/api/leaderboard", "/api/ladder")
    asking = asyncio.gather(*(asyncio.to_thread(keep_asking, path) for path in paths))
    try:
        yield statuses
    finally:
        done = True
        await asking


@pytest.mark.usefixtures("python_clients")
async def test_each_node_hands_over_in_2_s_and_the_proxy_drops_no_request(nodes, proxy):
    exits, stills = [], []
    async with crowd_on(nodes) as crowd, steady_requests(proxy) as statuses:
        # Oldest first, each is the leader in its turn. Newest first, only the last is.
        for node in sized(nodes, [*nodes, *reversed(nodes)] * 5):
            going_on, began = asyncio.ensure_future(crowd.go_on()), time.monotonic()
            assert await asyncio.to_thread(node.stop, signal.SIGTERM) == 0
            exits.append(time.monotonic() - began)
            pauses = await going_on
            stills.append(max(pauses[each].seconds for each in pauses if each != CONTESTS))
            await nodes.restart(node)
    print(
        f"{len(exits)} hand-overs. Each node was gone within {max(exits):.2f} s, the longest round "
        f"was {max(stills):.2f} s, and {statuses.total()} requests went through the proxy."
    )
    assert {status for _, status in statuses} == {200}, statuses
    assert max(exits + stills) < NO_PAUSE


@pytest.mark.parametrize("service", ["PostgreSQL", "NATS"])
async def test_fights_outlast_an_outage_and_nobody_is_timed_out(nodes, service):
    away = postgres.server() if service == "PostgreSQL" else nodes.broker

    def health():
        return {status_of(node, "healthz") for node in nodes}

    async with crowd_on(nodes) as crowd:
        await asyncio.to_thread(away.stop)
        over = time.monotonic() + OUTAGE
        try:
            await until(lambda: health() == {503}, "/healthz to tell", seconds=sized(10, 3))
            going_on = asyncio.ensure_future(crowd.go_on(OUTAGE + 30))
            while time.monotonic() < over:
                assert await asyncio.to_thread(health) == {503}
                await asyncio.sleep(0.5)
        finally:
            await asyncio.to_thread(away.start)
        back_at = time.monotonic()
        pauses = await going_on
        await until(nodes.are_healthy, "/healthz to recover", seconds=15)
        recovery = time.monotonic() - back_at
        assert sum(each.seconds > OUTAGE - 1 for each in pauses.values()) > 1
        if OUTAGE > 10:  # through a shorter one, clocks only stand still
            check_full_clocks(crowd, pauses)
    assert "starts afresh" not in nodes.logs()
    print(f"{service} was away for {OUTAGE} s. All had gone on {recovery:.1f} s after its return.")
