import json
import ssl
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from click.testing import CliRunner
from standardwebhooks import WebhookVerificationError

from service.cli.main import main
from service.embedded.machine.ports import LOOPBACK, free_port
from service.events.webhooks import sending
from service.events.webhooks.delivering import deliver, forget_old_deliveries, retry_after, webhooks_due
from service.events.webhooks.registry import resend
from service.events.webhooks.signatures import signed_headers
from tests.casino import TIE, part, wager
from tests.events.feed import feed, number
from tests.events.receivers import answers, breaks_its_tls, receiving, self_signed, trickles
from tests.faults.production import eventually


@pytest.fixture(autouse=True)
def hosts(monkeypatch):
    monkeypatch.setenv("PITBOOK_WEBHOOK_HOSTS", f"{LOOPBACK}, Finance.example.com:8443")


@pytest.fixture
def receiver():
    with receiving() as started:
        yield started


def add(casino, url, status=201, **more):
    number(casino)
    return casino.post("/v1/webhooks", {"url": url, "types": ["entry.recorded"], **more}, "admin", status)


def send(casino):
    number(casino)
    for webhook in webhooks_due(casino.database):
        deliver(casino.database, webhook)


def deliveries(casino):
    return [part(each, "event", "due", "attempts", "answer") for each in casino.every("/v1/webhooks/1/deliveries")]


def test_a_receiver_gets_its_events_signed_in_order_and_as_the_feed_has_them(casino, receiver, monkeypatch):
    monkeypatch.setattr("service.events.webhooks.delivering._EVENTS_AT_ONCE", 2)
    casino.add_property("reno")
    secret = add(casino, receiver.url, property="lv")["secret"]
    casino.add_table("RENO-1", property="reno")
    for _ in range(5):
        casino.record("hands", outcome="tie", wagers=[wager("tie", 5, "张伟")])
    send(casino)
    assert receiver.events(secret) == feed(casino, after=1, property="lv", type="entry.recorded")
    assert len(receiver.requests) == 5
    assert webhooks_due(casino.database) == []
    assert casino.get("/v1/webhooks/1")["waiting_since"] is None


def test_a_webhook_can_start_from_an_earlier_event(casino, receiver):
    secret = add(casino, receiver.url, after=0)["secret"]
    send(casino)
    assert [event["data"]["kind"] for event in receiver.events(secret)] == ["opening"]


def test_a_receiver_that_fails_and_recovers_misses_nothing_and_keeps_its_order(casino, receiver, owner):
    secret, receiver.answer = add(casino, receiver.url)["secret"], answers(500)
    first, _ = casino.hand(TIE), casino.hand(TIE)
    for failures, seconds in ((1, 5), (2, 10)):
        send(casino)
        waits = "SELECT round(extract(epoch FROM retry_at - attempted_at)) FROM webhooks, deliveries WHERE attempts > 0"
        assert owner.execute(waits).fetchall() == [(seconds,)]
        assert part(casino.get("/v1/webhooks/1"), "failures", "waiting_since") == (failures, first["recorded_at"])
        owner.execute("UPDATE webhooks SET retry_at = now() + interval '1 hour'")
        assert webhooks_due(casino.database) == []
        owner.execute("UPDATE webhooks SET retry_at = now()")
    assert deliveries(casino) == [(2, True, 2, 500), (3, True, 0, None)]
    assert 'pitbook_webhook_oldest_undelivered_seconds{webhook="1"} 0.0\n' not in casino.get("/metrics").text

    receiver.answer = answers(200)
    send(casino)
    assert [event["id"] for event in receiver.events(secret)] == [2, 2, 2, 3]
    assert len({headers["webhook-id"] for _, headers in receiver.requests}) == 2
    assert deliveries(casino) == [(2, False, 3, 200), (3, False, 1, 200)]
    assert part(casino.get("/v1/webhooks/1"), "failures", "retry_at") == (0, None)
    assert 'pitbook_webhook_oldest_undelivered_seconds{webhook="1"} 0.0\n' in casino.get("/metrics").text


def test_retries_back_off_to_four_hours_and_never_stop():
    assert [retry_after(failures).total_seconds() for failures in (1, 2, 3, 12)] == [5, 10, 20, 10_240]
    assert {retry_after(failures) for failures in (13, 10**6)} == {timedelta(hours=4)}


def last_error(casino):
    casino.hand(TIE)
    send(casino)
    (delivery,) = casino.every("/v1/webhooks/1/deliveries")
    assert delivery["due"] == bool(delivery["error"])
    return delivery["error"]


@pytest.mark.parametrize("location", [None, "http:nowhere"])
def test_a_redirect_is_a_failure_and_is_not_followed(casino, receiver, location):
    with receiving(answers(307, Location=location or receiver.url)) as redirecting:
        add(casino, redirecting.url)
        assert last_error(casino) == "The answer was 307. Redirects are not followed."
    assert receiver.requests == []


def test_a_dead_receiver_is_a_failure(casino):
    add(casino, f"http://{LOOPBACK}:{free_port()}/")
    assert last_error(casino) == "There was no answer: Connection refused"


@pytest.mark.parametrize(
    ("trusted", "answer", "said"),
    [(True, None, None), (False, None, "CERTIFICATE_VERIFY_FAILED"), (True, breaks_its_tls, "[SSL")],
)
def test_https_needs_a_trusted_certificate_and_a_sound_answer(casino, monkeypatch, tmp_path, trusted, answer, said):
    certificate = self_signed(tmp_path)
    monkeypatch.setattr(sending, "_certificates", ssl.create_default_context)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with receiving(answer, certificate) as receiver:
        add(casino, receiver.url)
        error = last_error(casino)
    assert said in error if said else error is None
    assert len(receiver.requests) == trusted


def test_an_id_that_a_restored_feed_gives_again_is_not_taken_for_a_repeat():
    lost, new = ({"id": 7, "at": f"2026-07-04T{time}Z"} for time in ("10:00:00.000001", "10:00:00.000002"))
    assert signed_headers(lost, 0, b"", [])["webhook-id"] != signed_headers(new, 0, b"", [])["webhook-id"]


def test_headers_without_end_are_a_failure(casino, receiver, monkeypatch):
    monkeypatch.setattr(sending, "PATIENCE_S", 0.3)
    add(casino, receiver.url)
    receiver.answer = trickles(b"HTTP/1.1 200 OK\r\nX-More: ")
    assert last_error(casino) == "There was no answer within 0.3 seconds."


@pytest.mark.parametrize("at_once", [0, 10**6])
def test_a_body_without_end_is_not_waited_for(casino, receiver, at_once):
    add(casino, receiver.url)
    receiver.answer = trickles(b"HTTP/1.1 200 OK\r\n\r\n" + b"x" * at_once)
    assert last_error(casino) is None


def test_a_host_that_is_no_longer_allowed_is_sent_nothing(casino, receiver, monkeypatch):
    add(casino, receiver.url)
    monkeypatch.delenv("PITBOOK_WEBHOOK_HOSTS")
    assert "PITBOOK_WEBHOOK_HOSTS" in last_error(casino)
    assert receiver.requests == []


def test_a_delivery_is_sent_again_alone_or_with_all_after_it(casino, receiver, owner):
    secret = add(casino, receiver.url)["secret"]
    for _ in range(3):
        casino.hand(TIE)
    for again in ({"event": 3}, {"event": 3, "onward": True}):
        send(casino)
        casino.post("/v1/webhooks/1/resend", again, "admin", 202)
    send(casino)
    assert [event["id"] for event in receiver.events(secret)] == [2, 3, 4, 3, 3, 4]

    owner.execute("UPDATE deliveries SET attempted_at = now() - interval '31 days' WHERE event = 2")
    forget_old_deliveries(casino.database)
    assert [event for event, *_ in deliveries(casino)] == [3, 4]
    assert casino.post("/v1/webhooks/1/resend", {"event": 2}, "admin", 404)["code"] == "unknown_delivery"


def test_resending_cannot_deadlock_with_a_sender(casino, receiver, owner):
    add(casino, receiver.url, after=0)
    send(casino)
    with ThreadPoolExecutor() as pool:
        with owner.transaction():
            owner.execute("UPDATE webhooks SET failures = 0")
            resending = pool.submit(resend, casino.database, 1, 1)
            waiting = "SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            eventually(lambda: owner.execute(waiting).rowcount)
            owner.execute("SELECT FROM deliveries FOR UPDATE NOWAIT")
        assert resending.result() == 1


def test_a_late_failure_does_not_undo_a_delivery_that_another_sender_made(casino, receiver):
    def overtaken(handler):
        receiver.answer = answers(204)
        deliver(casino.database, 1)
        answers(500)(handler)

    add(casino, receiver.url, after=0)
    receiver.answer = overtaken
    send(casino)
    assert deliveries(casino) == [(1, False, 1, 204)]


def test_both_secrets_sign_during_a_rotation_and_no_list_shows_either(casino, receiver):
    first = add(casino, receiver.url)["secret"]
    second = casino.post("/v1/webhooks/1/secret", {}, "admin")["secret"]
    casino.hand(TIE)
    send(casino)
    assert receiver.events(first) == receiver.events(second) != []

    receiver.requests.clear()
    third = casino.post("/v1/webhooks/1/secret", {"overlap_hours": 0}, "admin")["secret"]
    casino.hand(TIE)
    send(casino)
    assert len(receiver.events(third)) == 1
    for old in (first, second):
        with pytest.raises(WebhookVerificationError):
            receiver.events(old)
    assert "whsec" not in json.dumps([casino.get(f"/v1/webhooks{path}") for path in ("", "/1", "/1/deliveries")])


def test_a_removed_webhook_is_sent_nothing_and_stays_listed(casino, receiver):
    add(casino, receiver.url)
    assert casino.send("DELETE", "/v1/webhooks/1", "admin").json["removed_by"] == "admin"
    casino.hand(TIE)
    send(casino)
    assert (receiver.requests, len(casino.every("/v1/webhooks"))) == ([], 1)
    assert casino.post("/v1/webhooks/1/secret", {}, "admin", 409)["code"] == "webhook_removed"


@pytest.mark.parametrize(
    ("url", "more", "code"),
    [
        ("https://other.example.com/", {}, "host_not_allowed"),
        ("https://finance.example.com/", {}, "host_not_allowed"),
        ("https://finance.example.com.other.example:8443/", {}, "host_not_allowed"),
        ("https://me:hunter2@finance.example.com:8443/", {}, "credentials_in_url"),
        ("finance.example.com:8443/pitbook", {}, "bad_url"),
        ("https://finance.example.com:0/", {}, "bad_url"),
        ("ftp://finance.example.com:8443/", {}, "bad_url"),
        ("https://finance.example.com:hunter2/", {}, "bad_url"),
        ("https://finance.example.com:8443/", {"types": ["day.done"]}, "invalid_request"),
        ("https://finance.example.com:8443/", {"property": "reno"}, "unknown_property"),
        ("https://finance.example.com:8443/", {"after": 99}, "unknown_event"),
    ],
)
def test_a_bad_webhook_is_refused_and_not_stored(casino, url, more, code):
    problem = add(casino, url, 422, **more)
    assert problem["code"] == code
    assert "hunter2" not in json.dumps(problem)
    assert casino.every("/v1/webhooks") == []


def test_by_default_no_host_is_allowed_and_a_limited_key_may_add_none(casino, monkeypatch):
    assert add(casino, "https://FINANCE.example.com:8443/a")["url"] == "https://finance.example.com:8443/a"
    casino.key("limited", ["admin"], ["BAC-1"])
    casino.post("/v1/webhooks", {"url": f"http://{LOOPBACK}/", "types": ["day.final"]}, "limited", 403)
    monkeypatch.delenv("PITBOOK_WEBHOOK_HOSTS")
    assert add(casino, f"http://{LOOPBACK}/", 422)["code"] == "host_not_allowed"


def test_the_commands_do_what_the_routes_do(casino, receiver, environment):
    def pitbook(*arguments):
        result = CliRunner().invoke(main, ["webhooks", *arguments], env=environment, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    pitbook("add", receiver.url, "--type", "entry.recorded")
    secret = pitbook("rotate", "1").strip()
    send(casino)
    assert pitbook("resend", "1", "1") == "Deliveries made due: 1.\n"
    send(casino)
    assert [event["id"] for event in receiver.events(secret)] == [1, 1]
    assert "Delivered" in pitbook("deliveries", "1")
    assert receiver.url in pitbook("remove", "1")
    assert json.loads(pitbook("list", "--json")) == casino.every("/v1/webhooks")
