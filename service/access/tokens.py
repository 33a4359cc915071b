"""The random secrets that stand for a key, a session or a link. Only their hashes are stored."""

import secrets
from hashlib import sha256

# Logs leave out whatever has `pb_` in it. Hex has no `s` or `w`, so no key starts as the others do.
KEY = "pb_"
SESSION = "pb_s_"
WELCOME = "pb_w_"


def new_token(prefix: str) -> str:
    return prefix + secrets.token_hex(32)


def digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()
