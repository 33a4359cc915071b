"""How many connections an API process keeps open. An idle one takes a file descriptor, but no thread."""

import resource

_MOST = 4096
_OTHER_FILES = 128  # Logs, metrics, fonts and downloads.


def make_room_for_connections(pool_size: int) -> int:
    """Raise this process's limit on open files, which is often 1,024, and return how many connections fit in it."""
    kept_free = _OTHER_FILES + pool_size
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = _MOST + kept_free if hard == resource.RLIM_INFINITY else min(_MOST + kept_free, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, files), hard))
    return max(files - kept_free, 1)
