"""The Ed25519 key that signs seals, and the public keys that are trusted. None of them is in the database."""

import os
import re
import stat
import tempfile
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from service.refusals import Conflict, Invalid, Unavailable
from service.settings import Settings

_MOST_BYTES = 1 << 20
_PUBLIC_PEM = re.compile(r"-----BEGIN PUBLIC KEY-----[^-]*-----END PUBLIC KEY-----")


@dataclass(frozen=True, slots=True)
class PublicKey:
    raw: bytes

    @property
    def id(self) -> str:
        return sha256(self.raw).hexdigest()[:16]

    def pem(self) -> str:
        key = Ed25519PublicKey.from_public_bytes(self.raw)
        return key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()

    def signed(self, text: str, signature: str) -> bool:
        try:
            raw = b64decode(signature, validate=True)
            Ed25519PublicKey.from_public_bytes(self.raw).verify(raw, text.encode())
        except (InvalidSignature, ValueError):
            return False
        return b64encode(raw).decode() == signature  # Decoding ignores four bits of the last letter.


Keyring = dict[str, PublicKey]
"""Trusted keys by id."""


@dataclass(frozen=True, slots=True)
class SigningKey:
    private: Ed25519PrivateKey

    @property
    def public(self) -> PublicKey:
        return PublicKey(self.private.public_key().public_bytes_raw())

    def sign(self, text: str) -> str:
        """The signature of the text's UTF-8, in base64."""
        return b64encode(self.private.sign(text.encode())).decode()


def key_file(settings: Settings) -> Path:
    if settings.signing_key_file is None:
        raise Unavailable(
            "no_signing_key",
            "Set PITBOOK_SIGNING_KEY_FILE to the key that seals reports. `pitbook keys generate` then makes it.",
        )
    return Path(settings.signing_key_file).expanduser()


def configured_key() -> SigningKey:
    """Read afresh for each seal, so that a rotation needs no restart."""
    return read_signing_key(key_file(Settings.from_environment()))


def read_signing_key(path: Path) -> SigningKey:
    try:
        with path.open("rb") as file:
            mode, pem = stat.S_IMODE(os.fstat(file.fileno()).st_mode), file.read(_MOST_BYTES)
    except OSError as error:
        advice = " Restore it, or make the first with `pitbook keys generate`." if not path.exists() else ""
        raise Unavailable("no_signing_key", f"Cannot read the signing key {path}: {error.strerror}.{advice}") from None
    try:
        private = serialization.load_pem_private_key(pem, password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        private = None
    if not isinstance(private, Ed25519PrivateKey):
        raise Unavailable("bad_signing_key", f"{path} is not an Ed25519 private key in PEM, without a password.")
    if mode & 0o077:
        raise Unavailable(
            "loose_signing_key", f"Others can reach the signing key (mode {mode:o}). Run `chmod 600 {path}`."
        )
    return SigningKey(private)


def read_public_keys(path: Path) -> list[PublicKey]:
    try:
        with path.open("rb") as file:
            # Without the zero bytes, a file that Windows saved as UTF-16 reads as any other.
            text = file.read(_MOST_BYTES).replace(b"\0", b"").decode("ascii", "ignore")
        keys = [serialization.load_pem_public_key(block.encode()) for block in _PUBLIC_PEM.findall(text)]
    except OSError as error:
        raise Invalid("cannot_read", f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, UnsupportedAlgorithm):
        keys = []
    if found := [PublicKey(key.public_bytes_raw()) for key in keys if isinstance(key, Ed25519PublicKey)]:
        return found
    raise Invalid("bad_public_key", f"{path} holds no Ed25519 public key. `pitbook keys public` prints the right one.")


def keyring(keys: Iterable[PublicKey]) -> Keyring:
    return {key.id: key for key in keys}


def trusted_keys(path: Path) -> Keyring:
    """The signing key's public half, then those of the keys that it replaced, newest first."""
    retired = read_public_keys(_retired_file(path)) if _retired_file(path).exists() else []
    return keyring([read_signing_key(path).public, *retired])


def generate_key(path: Path) -> SigningKey:
    """Make the first key. One that is there already is never written over."""
    try:
        return _write_key(path, replace=False)
    except FileExistsError:
        raise Conflict("key_exists", f"{path} exists already. To replace it, run `pitbook keys rotate`.") from None


def ensure_key(path: Path) -> None:
    """Make the first key, unless this or another process has."""
    try:
        if not path.exists():
            _write_key(path, replace=False)
    except FileExistsError:
        pass


def rotate_key(path: Path) -> SigningKey:
    # The old public key is put by first, so that a crash in between leaves no seal that nothing can check.
    _write(_retired_file(path), "".join(key.pem() for key in trusted_keys(path).values()).encode(), replace=True)
    return _write_key(path, replace=True)


def _retired_file(path: Path) -> Path:
    return path.with_name(f"{path.name}.retired")


def _write_key(path: Path, *, replace: bool) -> SigningKey:
    private = Ed25519PrivateKey.generate()
    _write(path, private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()), replace=replace)
    return SigningKey(private)


def _write(path: Path, content: bytes, *, replace: bool) -> None:
    """Whole or not at all, durably, and readable by its owner alone."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".pitbook-") as folder:
            draft = Path(folder) / "draft"
            draft.touch(0o600)
            draft.write_bytes(content)
            _sync(draft)
            (os.replace if replace else os.link)(draft, path)
        _sync(path.parent)
    except FileExistsError:
        raise
    except OSError as error:
        raise Invalid("cannot_write", f"Cannot write {path}: {error.strerror}.") from None


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
