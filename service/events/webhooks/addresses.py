"""Where events may be sent. An address is judged by the parser that will also send to it."""

import httpx

from service.refusals import Invalid
from service.settings import Settings

MAX_URL = 2000
_PORTS = {"http": 80, "https": 443}


def allowed_url(text: str) -> httpx.URL:
    """No message repeats the address, which may hold a password."""
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in _PORTS or not url.raw_host or (url.port is not None and not 0 < url.port < 2**16):
        raise Invalid("bad_url", "Give a whole address, such as https://finance.example.com/pitbook.", "/url")
    if url.userinfo:
        detail = "Take the user name and password out of the address. A receiver knows Pitbook by its signature."
        raise Invalid("credentials_in_url", detail, "/url")
    host = url.raw_host.decode()
    host = f"[{host}]" if ":" in host else host
    listed = {each.strip() for each in (Settings.from_environment().webhook_hosts or "").lower().split(",")}
    if listed.isdisjoint({host, f"{host}:{url.port or _PORTS[url.scheme]}"}):
        way_out = "Whoever runs Pitbook can add it to PITBOOK_WEBHOOK_HOSTS, for the API and the workers."
        raise Invalid("host_not_allowed", f"Events may not be sent to {url.netloc.decode()}. {way_out}", "/url")
    return url
