"""One attempt at a delivery. Whatever the receiver does, it ends within a bounded time."""

import asyncio
import os
import ssl
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import httpx
import msgspec

from service.books.format.documents import Document
from service.events.webhooks.addresses import allowed_url
from service.events.webhooks.signatures import signed_headers
from service.refusals import Invalid

PATIENCE_S = 15.0
_BODY_PATIENCE_S = 0.2
_LONGEST_BODY = 2**16
_HEADERS = {"Content-Type": "application/json", "User-Agent": "Pitbook"}
_BROKEN = (httpx.HTTPError, OSError)  # httpx lets an error of TLS through as it is, once the handshake is over.


@dataclass(frozen=True, slots=True)
class Attempt:
    """It succeeded if it has no `error`."""

    event: int
    answer: int | None
    error: str | None


def new_transport() -> httpx.AsyncHTTPTransport:
    """Unlike a client it knows nothing of redirects or proxies, which could lead to a host that is not allowed."""
    return httpx.AsyncHTTPTransport(verify=_certificates())


async def attempt(transport: httpx.AsyncHTTPTransport, url: str, secrets: Sequence[str], event: Document) -> Attempt:
    body = msgspec.json.encode(event)
    headers = _HEADERS | signed_headers(event, int(time.time()), body, secrets)
    try:
        request = httpx.Request("POST", allowed_url(url), content=body, headers=headers)
        # httpx's own timeouts are for each read, so they would never end an answer that trickles.
        async with asyncio.timeout(PATIENCE_S):
            answer = await transport.handle_async_request(request)
    except TimeoutError:
        return Attempt(event["id"], None, f"There was no answer within {PATIENCE_S:g} seconds.")
    except _BROKEN as error:
        return Attempt(event["id"], None, f"There was no answer: {_reason(error)[:200]}")
    except Invalid as refusal:
        return Attempt(event["id"], None, refusal.detail)
    await _drain(answer)
    redirect = " Redirects are not followed." if answer.is_redirect else ""
    fault = None if answer.is_success else f"The answer was {answer.status_code}.{redirect}"
    return Attempt(event["id"], answer.status_code, fault)


def _reason(error: BaseException) -> str:
    """httpx's own words are often none, or only that it failed. The system's say why."""
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, ConnectionError) and cause.errno:
            return os.strerror(cause.errno)
        cause = cause.__cause__ or cause.__context__
    return str(error) or "The connection broke"


async def _drain(answer: httpx.Response) -> None:
    """Only the status counts. A short body is read so that the connection can be used again."""
    with suppress(*_BROKEN):
        async with asyncio.timeout(_BODY_PATIENCE_S):
            async for _ in answer.aiter_raw():
                if answer.num_bytes_downloaded > _LONGEST_BODY:
                    break
    await answer.aclose()


@cache
def _certificates() -> ssl.SSLContext:
    """The machine's own, so that a casino's private authority is trusted too."""
    return ssl.create_default_context()
