"""Where an address's connections wait when they are over its pace."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field

_AT_A_TIME = 4
# A loop that never rests keeps the GIL from the writer's thread, and so holds up every reveal.
_REST_SECONDS = 0.003
# A longer queue goes faster, or it would shut out a fighter who shares the address.
_LONGEST_QUEUE_SECONDS = 0.48

_Waiter = tuple[Callable[[], object], int]  # how it goes on, and its weight


@dataclass(slots=True)
class _Queue:
    waiters: deque[_Waiter] = field(default_factory=deque[_Waiter])
    weight: int = 0
    heaviest: int = 0


class SlowLane:
    """Lets those of an address who are due together go on a part at a time.

    `longest_doze` is for how long the loop may sleep through a turn just now.
    """

    def __init__(self, longest_doze: Callable[[], float]) -> None:
        self._longest_doze = longest_doze
        self._loop = asyncio.get_running_loop()
        self._queues: dict[str, _Queue] = {}
        self._this_tick = Counter[str]()

    def is_crowding(self, address: str) -> bool:
        """Count a request. True if others of that address wait, or it has made a few this tick."""
        if not self._this_tick:
            self._loop.call_soon(self._this_tick.clear)
        self._this_tick[address] += 1
        queue = self._queues.get(address)
        return self._this_tick[address] > _AT_A_TIME or bool(queue and queue.waiters)

    def call_later(self, address: str, delay: float, go_on: Callable[[], object]) -> asyncio.Handle:
        return self._loop.call_later(delay, self._join, address, (go_on, 1))

    async def wait(self, address: str, delay: float, *, heavy: bool) -> None:
        """A `heavy` one takes a whole turn to itself."""
        over = asyncio.Event()
        self._loop.call_later(delay, self._join, address, (over.set, _AT_A_TIME if heavy else 1))
        await over.wait()

    def _join(self, address: str, waiter: _Waiter) -> None:
        if (queue := self._queues.get(address)) is None:
            queue = self._queues[address] = _Queue()
            self._loop.call_soon(self._take_turn, address, self._loop.time())
        queue.waiters.append(waiter)
        queue.weight += waiter[1]
        queue.heaviest = max(queue.heaviest, queue.weight)

    def _take_turn(self, address: str, last_turn: float) -> None:
        if not (queue := self._queues[address]).waiters:
            del self._queues[address]
            return
        now = self._loop.time()
        # It makes up for a doze and no more, or a flood's own work would enlarge its next turn.
        share = min(now - last_turn, _REST_SECONDS + self._longest_doze()) / _LONGEST_QUEUE_SECONDS
        until = queue.weight - max(_AT_A_TIME, int(queue.heaviest * share))
        while queue.waiters and queue.weight > until:
            go_on, weight = queue.waiters.popleft()
            queue.weight -= weight
            self._loop.call_soon(go_on)
        self._loop.call_later(_REST_SECONDS, self._take_turn, address, now)
