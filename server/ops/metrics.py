"""What /metrics reports. The parts count in plain numbers, which are read when it is asked."""

from collections import Counter
from collections.abc import Iterator, Mapping

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from ..fights.fights import FightOver, Fights
from ..fights.runner import LocalRunner
from ..lobby.matchmaker import Matchmaker
from ..net.headcount import Headcount
from ..players.online import OnlinePlayers

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics(Collector):
    def __init__(self) -> None:
        self._lobby: tuple[OnlinePlayers, Matchmaker] | None = None
        self.registry = registry = CollectorRegistry()
        self._endings = Counter[str]()
        ProcessCollector(registry=registry)
        registry.register(self)
        self.commit_time = Histogram(
            "throwdown_commit_seconds", "Time a commit took", buckets=_SECONDS, registry=registry
        )
        self.loop_lag = Histogram(
            "throwdown_loop_lag_seconds",
            "How late a timer ran",
            buckets=_SECONDS,
            registry=registry,
        )

    def follow_server(
        self, headcount: Headcount, runner: LocalRunner, refusals: Counter[str]
    ) -> None:
        self._server = headcount, runner, refusals

    def follow_lobby(self, online: OnlinePlayers, fights: Fights, matchmaker: Matchmaker) -> None:
        """In a cluster only the leader has one, so that each figure adds up over the nodes."""
        self._lobby = online, matchmaker
        fights.over.listen(self._count_ending)

    def as_text(self) -> bytes:
        return generate_latest(self.registry)

    def collect(self) -> Iterator[Metric]:
        headcount, runner, refusals = self._server
        players, fallbacks = (
            (len(self._lobby[0]), self._lobby[1].fallbacks) if self._lobby else (0, 0)
        )
        yield GaugeMetricFamily("throwdown_connections", "Open sockets", headcount.total)
        yield GaugeMetricFamily("throwdown_players_online", "Connected players", players)
        yield GaugeMetricFamily("throwdown_fights_live", "Fights under way", len(runner))
        yield CounterMetricFamily("throwdown_rounds", "Rounds revealed", runner.rounds_revealed)
        yield CounterMetricFamily("throwdown_fallbacks", "Challenges the watcher took", fallbacks)
        yield _labelled("throwdown_fights", "Fights ended", "reason", self._endings)
        yield _labelled("throwdown_refusals", "Requests turned down", "code", refusals)

    def _count_ending(self, over: FightOver) -> None:
        if over.result:
            self._endings[over.result.reason] += 1


def _labelled(name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family
