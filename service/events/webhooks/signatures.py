"""Secrets, and the headers that sign a delivery with them."""

import hmac
import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterable

from service.books.format.documents import Document

_PREFIX = "whsec_"


def new_secret() -> str:
    return _PREFIX + b64encode(secrets.token_bytes(32)).decode()


def signed_headers(event: Document, sent_at_s: int, body: bytes, signing: Iterable[str]) -> dict[str, str]:
    """The id is the same on each attempt, so that a receiver can tell a repeat.

    It has the event's time too, because a restored feed gives its later ids to other events.
    """
    name = f"evt_{event['id']}_{''.join(filter(str.isdigit, event['at']))}"
    content = f"{name}.{sent_at_s}.".encode() + body
    digests = (hmac.digest(b64decode(secret.removeprefix(_PREFIX)), content, "sha256") for secret in signing)
    signatures = " ".join(f"v1,{b64encode(digest).decode()}" for digest in digests)
    return {"webhook-id": name, "webhook-timestamp": str(sent_at_s), "webhook-signature": signatures}
