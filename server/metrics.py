"""What /metrics reports."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics(Collector):
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.connections = Gauge("throwdown_connections", "Open sockets", registry=registry)
        self.players = Gauge("throwdown_players_online", "Connected players", registry=registry)
        self.live_fights = Gauge("throwdown_fights_live", "Fights under way", registry=registry)
        self.fights = Counter("throwdown_fights", "Fights ended", ["reason"], registry=registry)
        self.fallbacks = Counter(
            "throwdown_fallbacks", "Challenges that the watcher took", registry=registry
        )
        # A plain number, since a Counter takes a lock at every round.
        self.rounds = 0
        registry.register(self)
        self.refusals = Counter(
            "throwdown_refusals", "Requests turned down", ["code"], registry=registry
        )
        self.commit_time = Histogram(
            "throwdown_commit_seconds", "Time a commit took", buckets=_SECONDS, registry=registry
        )
        self.loop_lag = Histogram(
            "throwdown_loop_lag_seconds",
            "How late a timer ran",
            buckets=_SECONDS,
            registry=registry,
        )

    def collect(self) -> list[CounterMetricFamily]:
        return [CounterMetricFamily("throwdown_rounds", "Rounds revealed", self.rounds)]
