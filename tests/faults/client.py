"""A client of one book that sends each request until it is acknowledged."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import requests

from tests.faults.production import call, eventually


class Client:
    def __init__(self, production, path, ports, key):
        self.production, self.path, self.ports, self.key = production, path, ports, key
        self.acknowledged, self.happened = [], Counter()
        self._keys = (f"key-{number}" for number in count())

    def _send(self, route, body, key=None):
        """To each of the ports at once. All must give the same entry."""
        request = route, body, key or self.key, {"Idempotency-Key": next(self._keys)}
        with ThreadPoolExecutor(len(self.ports)) as pool:
            first, *others = pool.map(lambda port: eventually(lambda: self._try(port, *request)), self.ports)
        assert all(other == first for other in others)
        return first

    def _try(self, port, route, body, key, headers):
        try:
            response = call("POST", port, f"{self.path}/{route}", key, headers, json=body)
        except requests.RequestException:
            self.happened["no answer"] += 1
            return None
        if response.status_code == 503:
            assert response.headers["Retry-After"].isdigit()
            self.happened["503"] += 1
            return None
        assert response.status_code == 201, response.text
        answer = response.json()
        self.happened["replayed"] += bool(answer.pop("replayed", 0) or "Idempotent-Replayed" in response.headers)
        return answer
