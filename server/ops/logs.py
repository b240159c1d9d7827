"""Log lines, for people or for programs. Facts go in `extra`, where they are quoted."""

import json
import logging
import time
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal

from .spout import Spout

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def _facts(record: logging.LogRecord) -> dict[str, object]:
    return {key: value for key, value in vars(record).items() if key not in _STANDARD_FIELDS}


@lru_cache(maxsize=1)
def _local_time(second: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(second))


class TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        facts = "".join([f" {key}={value!r}" for key, value in _facts(record).items()])
        return f"{_local_time(int(record.created))} {record.levelname} {record.message}{facts}"


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **_facts(record),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


class SpoutHandler(logging.Handler):
    """Drops lines while nobody reads them, and says how many once somebody does."""

    def __init__(self, spout: Spout) -> None:
        super().__init__()
        self._spout = spout
        self._dropped = 0

    def emit(self, record: logging.LogRecord) -> None:
        text = f"{self.format(record)}\n"
        if self._dropped:
            facts = {
                "levelname": "WARNING",
                "msg": "log lines were dropped",
                "count": self._dropped,
            }
            text = f"{self.format(logging.makeLogRecord(facts))}\n{text}"
        self._dropped = 0 if self._spout.offer(text) else self._dropped + 1


def configure_logs(log_format: Literal["text", "json"], spout: Spout) -> None:
    handler = SpoutHandler(spout)
    handler.setFormatter(JsonFormatter() if log_format == "json" else TextFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("throwdown").setLevel(logging.INFO)
    # No line shows its thread, process or caller. The logging HOWTO names these switches.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging._srcfile = None  # pyright: ignore[reportPrivateUsage]
    logging.captureWarnings(True)
