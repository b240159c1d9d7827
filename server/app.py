"""The wiring: every part of a server is made here, and handed the parts that it needs."""

import time
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager
from random import Random, SystemRandom

from .clock import ListeningClock
from .community import Community
from .errors import StartupError
from .fights.fights import Fights
from .fights.runner import LocalRunner
from .links import Links
from .lobby.attendance import Attendance
from .lobby.board import ChallengeBoard
from .lobby.cool_downs import CoolDowns
from .lobby.hands import Hands
from .lobby.listing import Listing
from .lobby.matchmaker import Matchmaker
from .lobby.roll import Roll
from .net.api import JsonRoutes
from .net.front_page import FrontPage
from .net.gateway import Gateway
from .net.interfaces import lan_addresses
from .net.listener import accept_all, listen
from .net.party_routes import PartyRoutes
from .net.previews import Previews
from .net.routes import Routes
from .net.solo_routes import SoloRoutes
from .ops.chores import Chores
from .ops.metrics import Metrics, Readings
from .parties.grounds import Grounds
from .parties.parties import Parties
from .players.accounts import Accounts
from .players.blocks import Blocks
from .players.name_filter import NameFilter, WordList
from .players.online import OnlinePlayers
from .sessions.challenging import Challenging
from .sessions.dispatcher import Dispatcher
from .sessions.fighting import Fighting
from .sessions.greeting import Greeting
from .sessions.limits import RateLimits
from .sessions.own_account import OwnAccount
from .sessions.partying import Partying
from .sessions.peace import Peace
from .sessions.qr_codes import QrCodes
from .sessions.solo import Solo
from .sessions.watching import Watching
from .settings import Settings
from .sharing import Sharing
from .store.store import Store, open_store
from .tasks import Tasks


class Server:
    """All but the listening socket. No part is ever handed this."""

    def __init__(
        self,
        settings: Settings,
        community: Community,
        links: Links,
        store: Store,
        metrics: Metrics,
        chance: Random,
    ) -> None:
        self.tasks, self.clock = tasks, clock = Tasks(), ListeningClock()
        self.store = store
        self.online = online = OnlinePlayers()
        self.accounts = accounts = Accounts(store.players, online, _name_filter(community), chance)
        self.blocks = blocks = Blocks(store.pests, online)
        self.runner = runner = LocalRunner(store, tasks, clock, chance, settings.round_clock)
        self.fights = fights = Fights(runner, store, online, tasks, chance)

        self.roll = roll = Roll(online)
        fights.begun.listen(roll.note_begun)
        fights.over.listen(roll.note_over)
        cool_downs = CoolDowns()
        self.board = board = ChallengeBoard(store.players, online, cool_downs, clock)
        self.hands = hands = Hands(store, accounts, online, blocks, cool_downs, chance)
        fights.over.listen(hands.note_over)
        matchmaker = Matchmaker(
            online, blocks, cool_downs, roll, board, hands, fights, settings, chance
        )
        attendance = Attendance(accounts, online, roll, board, matchmaker, fights)
        self.listing = Listing(online, roll, board, fights)
        grounds = Grounds(store, online, blocks, roll, matchmaker, fights, clock, tasks, chance)
        self.parties = parties = Parties(grounds, accounts, attendance)

        self.limits = limits = RateLimits(settings.rate_limit, settings.password)
        challenging = Challenging(accounts, online, roll, board, hands, matchmaker, store, limits)
        fights.begun.listen(challenging.count_fight)
        sharing = Sharing(links, store.secret)
        partying = Partying(parties, online, limits, links, store.settled)
        features = [
            Greeting(
                accounts, online, roll, attendance, matchmaker, fights, limits, sharing, community
            ),
            OwnAccount(accounts, online, roll, fights),
            challenging,
            partying,
            Solo(store, accounts, online, roll, hands, matchmaker, fights, limits),
            Peace(store, accounts, online, blocks, limits),
            Fighting(online, blocks, roll, fights, parties, limits),
            Watching(roll, self.listing, fights, limits),
            QrCodes(limits),
        ]
        dispatcher = Dispatcher(features, accounts, limits)

        solo = SoloRoutes(store, hands)
        api = JsonRoutes(
            store.standings,
            store.fights,
            accounts,
            online,
            fights,
            challenging,
            solo,
            sharing,
            community.languages,
            limits,
        )
        party_routes = PartyRoutes(partying, store, accounts, limits)
        previews = Previews(
            board, hands, parties, store.outlines, community.title, private=bool(settings.password)
        )
        front_page = FrontPage(sharing, previews, community.languages, limits)
        routes = Routes(
            settings,
            community.languages,
            front_page,
            api,
            party_routes,
            limits,
            lambda: store.fault,
            metrics.as_text,
        )
        self.gateway = gateway = Gateway(settings, routes, dispatcher, limits, tasks, clock)

        self.chores = Chores(
            store, accounts, online, attendance, hands, cool_downs, parties, limits
        )
        fights.over.listen(metrics.count_ending)
        metrics.read = lambda: Readings(
            gateway.headcount.total,
            len(online),
            len(fights),
            runner.rounds_revealed,
            matchmaker.fallbacks,
            dispatcher.refusals,
        )


def _name_filter(community: Community) -> NameFilter:
    refused, title = WordList(community.refused_words), community.title
    if title and refused.is_in(title):
        raise StartupError(f"--title can't be {title!r}. It has a word from --refuse-names.")
    return NameFilter(refused, title)


@asynccontextmanager
async def start_server(
    settings: Settings,
    links: Links,
    chance: Random | None = None,
    now: Callable[[], float] = time.time,
) -> AsyncGenerator[Server]:
    """A test passes its own `chance` and `now`, to replay from a seed on virtual time."""
    community, metrics = Community.read(settings), Metrics()
    async with open_store(settings.db, now, metrics.commit_time.observe) as store:
        server = Server(settings, community, links, store, metrics, chance or SystemRandom())
        tasks = server.tasks
        try:
            tasks.start(server.clock.beat(metrics.loop_lag.observe))
            await server.accounts.add_missing_looks()
            await server.blocks.restore()
            await server.parties.restore(server.fights.resume)
            await server.board.restore(server.accounts, settings.friend_wait)
            await server.hands.restore()
            tasks.start(server.listing.run())
            tasks.start(server.chores.run(tasks))
            yield server
        finally:
            await server.gateway.close()
            await tasks.cancel_all()
            server.board.stop_timers()
            server.parties.stop_timers()
            server.runner.close()


@asynccontextmanager
async def open_server(settings: Settings) -> AsyncGenerator[Links]:
    """Raises StartupError. The port is taken first, so that failing to get it changes nothing."""
    with listen(settings.host, settings.port) as listener:
        host, port = listener.getsockname()[:2]
        links = Links(host, port, settings.public_url, settings.in_container, lan_addresses)
        async with start_server(settings, links) as server:
            accepting = Tasks()
            accepting.start(accept_all(listener, server.gateway.new_connection, accepting))
            try:
                yield links
            finally:
                await accepting.cancel_all()
