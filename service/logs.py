"""Logs as JSON, one object a line, on standard error. Libraries' logs come out the same way."""

import logging
import sys
from typing import Any

import msgspec
import structlog
from structlog.typing import Processor


def configure_logging() -> None:
    shared: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", key="time"),
        structlog.processors.format_exc_info,
    ]
    as_json = structlog.processors.JSONRenderer(_encode)
    structlog.configure(
        processors=[*shared, as_json],
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processor=as_json, foreign_pre_chain=[structlog.stdlib.add_logger_name, *shared]
        )
    )
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.getLogger("fontTools").setLevel(logging.WARNING)  # It tells of every glyph in a PDF.


def _encode(event: object, **_: Any) -> str:
    return msgspec.json.encode(event, enc_hook=repr).decode()
