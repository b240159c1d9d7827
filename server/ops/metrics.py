"""What /metrics reports. The parts count in plain numbers, which are read when it is asked."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from ..fights.fights import FightOver

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Readings(NamedTuple):
    connections: int = 0
    players: int = 0
    live_fights: int = 0
    rounds: int = 0
    fallbacks: int = 0
    refusals: Mapping[str, int] = {}


class Metrics(Collector):
    def __init__(self) -> None:
        self.read: Callable[[], Readings] = Readings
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

    def count_ending(self, over: FightOver) -> None:
        if over.result:
            self._endings[over.result.reason] += 1

    def as_text(self) -> bytes:
        return generate_latest(self.registry)

    def collect(self) -> Iterator[Metric]:
        now = self.read()
        yield GaugeMetricFamily("throwdown_connections", "Open sockets", now.connections)
        yield GaugeMetricFamily("throwdown_players_online", "Connected players", now.players)
        yield GaugeMetricFamily("throwdown_fights_live", "Fights under way", now.live_fights)
        yield CounterMetricFamily("throwdown_rounds", "Rounds revealed", now.rounds)
        yield CounterMetricFamily(
            "throwdown_fallbacks", "Challenges the watcher took", now.fallbacks
        )
        yield _labelled("throwdown_fights", "Fights ended", "reason", self._endings)
        yield _labelled("throwdown_refusals", "Requests turned down", "code", now.refusals)


def _labelled(name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family
