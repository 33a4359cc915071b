"""How long one shoe's odds take over HTTP."""

import json
import time
from statistics import median
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener


def time_shoe_odds(base_url: str, key: str, table: str, repeats: int = 30) -> float:
    """The median seconds that the odds of the table's current shoe take. `key` is a supervisor's or an auditor's."""
    address = f"{base_url.rstrip('/')}/v1/tables/{quote(table, safe='')}"
    opener = build_opener(ProxyHandler({}))

    def get(url: str) -> bytes:
        with opener.open(Request(url, headers={"Authorization": f"Bearer {key}"}), timeout=30) as answer:
            return answer.read()

    shoe = json.loads(get(address))["shoe"]
    if shoe is None:
        raise ValueError(f"Table {table!r} has no shoe yet. Record a hand there first.")
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        get(f"{address}/shoes/{shoe}/odds")
        seconds.append(time.perf_counter() - started)
    return median(seconds)
