"""The wiring: every part of a server is made here, and handed the parts that it needs."""

from collections.abc import Callable
from random import Random

from .clock import ListeningClock
from .community import Community
from .errors import RefusalError, StartupError
from .fights.fights import Fights
from .fights.runner import LocalRunner
from .fights.running import Runner
from .links import Links
from .lobby.attendance import Attendance
from .lobby.board import ChallengeBoard
from .lobby.cool_downs import CoolDowns
from .lobby.hands import Hands
from .lobby.listing import Listing
from .lobby.matchmaker import Matchmaker
from .lobby.roll import Roll
from .net.front_page import FrontPage
from .net.gateway import Gateway
from .net.lobby_routes import Desk, LobbyRoutes
from .net.outbox import Outbox
from .net.party_routes import PartyRoutes
from .net.previews import Previews
from .net.record_routes import RecordRoutes
from .net.routes import Routes
from .net.slow_lane import SlowLane
from .net.solo_routes import SoloRoutes
from .ops.chores import Chores
from .ops.metrics import Metrics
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
from .sessions.session import Dispatching
from .sessions.solo import Solo
from .sessions.watching import Watching
from .settings import Settings
from .sharing import Sharing
from .store.store import Store
from .tasks import Tasks


class Server:
    """What a process has, whether or not the lobby is in it. Only `cluster/` is handed it whole.

    `clock` is the one for fights and the lobby. Sockets keep their own time.
    """

    gateway: Gateway

    def __init__(
        self,
        settings: Settings,
        community: Community,
        links: Links,
        store: Store,
        metrics: Metrics,
        chance: Random,
    ) -> None:
        self.settings, self.community, self.links = settings, community, links
        self.store, self.metrics, self.chance = store, metrics, chance
        self.name_filter = _name_filter(community)
        self.tasks, self.clock = Tasks(), ListeningClock()
        self.limits = RateLimits(settings.rate_limit, settings.password)
        self.sharing = Sharing(links, store.secret)
        self.runner = LocalRunner(store, self.tasks, self.clock, chance, settings.round_clock)
        self.lobby: LobbyParts | None = None

    def open_gateway(
        self, dispatcher: Dispatching, desk: Desk, trouble: Callable[[], RefusalError | None]
    ) -> None:
        settings, community, limits = self.settings, self.community, self.limits
        front_page = FrontPage(self.sharing, desk, community, limits)
        records = RecordRoutes(self.store, limits)
        routes = Routes(
            settings,
            community.languages,
            front_page,
            records,
            desk,
            limits,
            trouble,
            self.metrics.as_text,
        )
        sockets_clock, outbox = ListeningClock(), Outbox(self.store.put_off)
        slow_lane = SlowLane(self.store.longest_doze)
        self.gateway = gateway = Gateway(
            settings, routes, dispatcher, limits, self.tasks, sockets_clock, outbox, slow_lane
        )
        self.metrics.follow_server(gateway.headcount, self.runner, dispatcher.refusals)
        self.tasks.start(sockets_clock.beat(self.metrics.loop_lag.observe))
        self.tasks.start(self.clock.beat())
        self.tasks.start(limits.keep_tidy())

    def store_trouble(self) -> RefusalError | None:
        fault = self.store.fault
        return RefusalError("unavailable.database", cause=fault) if fault else None

    async def stop(self) -> None:
        await self.tasks.cancel_all()
        if self.lobby:
            self.lobby.board.stop_timers()
            self.lobby.parties.stop_timers()
        self.runner.close()


class LobbyParts:
    """The parts that decide who fights whom, and hold the parties. Its fights go to `runner`."""

    def __init__(self, server: Server, runner: Runner) -> None:
        server.lobby = self
        self._server = server
        settings, community, store = server.settings, server.community, server.store
        tasks, clock, chance, limits = server.tasks, server.clock, server.chance, server.limits
        self.online = online = OnlinePlayers()
        self.accounts = accounts = Accounts(store.players, online, server.name_filter, chance)
        self.blocks = blocks = Blocks(store.pests, online)
        self.fights = fights = Fights(runner, store, online, tasks, chance)

        self.roll = roll = Roll(online)
        fights.begun.listen(roll.note_begun)
        fights.over.listen(roll.note_over)
        cool_downs = CoolDowns()
        self.board = board = ChallengeBoard(store.players, online, cool_downs, clock)
        self.hands = hands = Hands(store, accounts, online, blocks, cool_downs, chance)
        fights.over.listen(hands.note_over)
        self.matchmaker = matchmaker = Matchmaker(
            online, blocks, cool_downs, roll, board, hands, fights, settings, chance
        )
        self.attendance = attendance = Attendance(accounts, online, roll, board, matchmaker, fights)
        self._listing = Listing(online, roll, board, fights)
        grounds = Grounds(store, online, blocks, roll, matchmaker, fights, clock, tasks, chance)
        self.parties = parties = Parties(grounds, accounts, attendance)

        challenging = Challenging(accounts, online, roll, board, hands, matchmaker, store, limits)
        fights.begun.listen(challenging.count_fight)
        sharing = server.sharing
        partying = Partying(parties, online, limits, server.links, store.settled)
        self.watching = Watching(roll, self._listing, fights, limits)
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
            self.watching,
            QrCodes(limits),
        ]
        self.dispatcher = Dispatcher(features, accounts, limits)

        private = bool(settings.password)
        self.desk = LobbyRoutes(
            store,
            online,
            fights,
            challenging,
            SoloRoutes(store, hands),
            PartyRoutes(partying, store, accounts, limits),
            Previews(board, hands, parties, store.outlines, private=private),
            sharing,
            community.languages,
            limits,
        )
        self._chores = Chores(store, accounts, online, attendance, hands, cool_downs, parties)
        server.metrics.follow_lobby(online, fights, matchmaker)

    async def restore(self) -> None:
        """Take up all that is stored, and start what runs by itself."""
        server = self._server
        await self.accounts.add_missing_looks()
        await self.blocks.restore()
        await self.parties.restore(self.fights.resume)
        await self.board.restore(self.accounts, server.settings.friend_wait)
        await self.hands.restore()
        server.tasks.start(self._listing.run())
        server.tasks.start(self._chores.run(server.tasks))


def _name_filter(community: Community) -> NameFilter:
    refused, title = WordList(community.refused_words), community.title
    if title and refused.is_in(title):
        raise StartupError(f"--title can't be {title!r}. It has a word from --refuse-names.")
    return NameFilter(refused, title)
