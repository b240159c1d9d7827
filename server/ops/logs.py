"""Log lines, for people or for programs. Facts go in `extra`, where they are quoted."""

import json
import logging
from datetime import UTC, datetime
from typing import Literal

from .spout import Spout

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def _facts(record: logging.LogRecord) -> dict[str, object]:
    return {key: value for key, value in vars(record).items() if key not in _STANDARD_FIELDS}


class TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        facts = "".join(f" {key}={value!r}" for key, value in _facts(record).items())
        time = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        return f"{time} {record.levelname} {record.message}{facts}"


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
        lines = [record]
        if self._dropped:
            facts = {
                "levelname": "WARNING",
                "msg": "log lines were dropped",
                "count": self._dropped,
            }
            lines.insert(0, logging.makeLogRecord(facts))
        taken = self._spout.offer("".join(f"{self.format(line)}\n" for line in lines))
        self._dropped = 0 if taken else self._dropped + 1


def configure_logs(log_format: Literal["text", "json"], spout: Spout) -> None:
    handler = SpoutHandler(spout)
    handler.setFormatter(JsonFormatter() if log_format == "json" else TextFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("throwdown").setLevel(logging.INFO)
    logging.captureWarnings(True)
