"""An evidence file for a download. It is finished on disk first, so a slow reader holds no snapshot open."""

import tempfile
from contextlib import ExitStack
from threading import Lock
from typing import IO

from service.audit.database.export import Export, Unsound, write_evidence
from service.refusals import Conflict, Unavailable
from service.seals.signing import SigningKey
from service.store.database import Database

_EXPORTING = Lock()
"""An export keeps a core and a connection busy, which the tables need too, so a process makes one at a time."""


def spooled_evidence(database: Database, key: SigningKey, asked: Export) -> tuple[IO[bytes], int]:
    """The whole file, open at its start, and its length. It has no name, and is gone once it is closed."""
    if not _EXPORTING.acquire(blocking=False):
        raise Unavailable("busy", "Another evidence file is being made. Send the same request again.")
    try:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(tempfile.TemporaryFile())
            write_evidence(database, key, asked, file)
            length = file.tell()
            file.seek(0)
            on_failure.pop_all()
    except Unsound as error:
        raise Conflict("books_unsound", f"No file was made: {error}. `pitbook verify` says what is wrong.") from None
    except OSError as error:
        detail = f"The server cannot hold the file: {error.strerror}. Ask for fewer days, or give its TMPDIR more room."
        raise Unavailable("cannot_write", detail) from error
    finally:
        _EXPORTING.release()
    return file, length
