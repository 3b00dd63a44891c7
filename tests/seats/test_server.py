"""The seats' server, over real sockets."""

import json
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import platformdirs
import pytest

from keeper.seats.limits import Rate, RateLimit
from keeper.seats.replies import Reply
from keeper.seats.routes import BEFORE_RESTART, WENT_WRONG
from tests.seats.client import PATIENCE, SeatClient, wait_until
from tests.seats.serving import SECRETS, Laptop

PNG = b"\x89PNG and so on"


def with_secret(laptop, secret):
    return SeatClient(f"http://127.0.0.1:{laptop.server.port}/{secret}/")


def connected(laptop):
    return socket.create_connection(("127.0.0.1", laptop.server.port), PATIENCE)


def host_line(phone):
    return f"Host: 127.0.0.1:{phone.port}\r\n"


def tap_head(phone, length):
    return (
        f"POST {phone.path}tap HTTP/1.1\r\n{host_line(phone)}Origin: {phone.origin}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {length}\r\n"
        f"Keeper-Stamp: {phone.stamp}\r\n\r\n"
    ).encode()


def all_from(raw):
    """All that is received until the server hangs up."""
    received = b""
    with suppress(ConnectionError):
        while part := raw.recv(2**16):
            received += part
    return received


def logged():
    path = platformdirs.user_log_path("Keeper", appauthor=False) / "errors.log"
    return path.read_text(encoding="utf-8") if path.exists() else ""


@pytest.fixture
def laptop_with():
    made = []
    yield lambda **options: made.append(Laptop(**options)) or made[-1]
    for each in made:
        each.close()


@pytest.fixture
def laptop(laptop_with):
    return laptop_with()


def test_a_phone_gets_everything_and_then_only_what_changed(laptop):
    laptop.server.publish("dana", {"a": "one", "b": "two", "c": "three"})
    phone = laptop.phone()
    assert phone.fragments == {"a": "one", "b": "two", "c": "three"}
    laptop.server.publish("dana", {"a": "one", "b": "“2”\n\n"})
    phone.wait_for("2")
    assert phone.messages[1:] == [{"changed": {"b": "“2”\n\n", "c": None}}]


def test_a_tap_reaches_the_window_and_its_reply_comes_back(laptop):
    assert laptop.phone("omar").tap({"kind": "roll"}) == {"outcome": "done", "text": "Rolled."}
    assert (laptop.arrived[0].seat, laptop.taps) == ("omar", [{"kind": "roll"}])


def test_the_window_is_told_who_is_there(laptop):
    dana, _ = laptop.phone(), laptop.phone("omar")
    assert laptop.present == {"dana", "omar"}
    dana.close()
    wait_until(lambda: laptop.present == {"omar"})
    laptop.server.stop()
    assert laptop.present == set()


def test_nothing_is_sent_when_nothing_that_a_seat_sees_has_changed(laptop):
    laptop.server.publish("dana", {"a": "one"})
    dana, omar = laptop.phone(), laptop.phone("omar")
    stamp = dana.stamp
    laptop.server.publish("dana", {"a": "one"})
    laptop.server.publish("dana", {"a": "one"}, {"unused": PNG})
    laptop.server.publish("omar", {"a": "a secret roll"})
    omar.tap({})
    laptop.server.publish("dana", {"a": "two"})
    dana.wait_for("two")
    assert dana.messages[1:] == [{"changed": {"a": "two"}}]
    assert dana.open().stamp == stamp


def test_a_seat_loads_only_the_pictures_that_it_is_shown_now(laptop):
    laptop.server.publish("dana", {"a": ""}, {"abc": PNG})
    dana, omar = laptop.phone(), laptop.phone("omar")
    answer = dana.get("pictures/abc")
    assert (answer.body, answer.headers["Content-Type"]) == (PNG, "image/png")
    assert omar.get("pictures/abc").status == 404
    laptop.server.publish("dana", {"a": "fogged"})
    dana.wait_for("fogged")
    assert dana.get("pictures/abc").status == 404


def test_only_the_files_that_were_given_are_served(laptop_with):
    phone = laptop_with(files={"seat.css": b"p{}"}).client()
    assert phone.get("files/seat.css").body == b"p{}"
    assert phone.get("files/link.js").headers["Content-Type"].startswith("text/javascript")
    paths = ["files/", "files/sheet.js", "files/../theme.qss", "files/..%2Ftheme.qss", "tap"]
    assert {phone.get(each).status for each in paths} == {404}


def test_a_link_typed_without_its_last_stroke_works(laptop):
    phone = laptop.client()
    whole, phone.path = phone.path, phone.path.removesuffix("/")
    assert phone.get().headers["Location"] == whole


def test_every_answer_keeps_the_page_to_itself(laptop):
    phone = laptop.client()
    answers = [phone.get(), phone.get("files/link.js"), phone.get("nothing"), phone.post_tap("[")]
    answers += [with_secret(laptop, "wrong").get(), phone.request("GET", headers={"Host": "x"})]
    for each in answers:
        policy = each.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "frame-ancestors 'none'" in policy
        assert each.headers["Cache-Control"] == "no-store"
        assert each.headers["Referrer-Policy"] == "no-referrer"
        assert each.headers["X-Content-Type-Options"] == "nosniff"
        assert "Access-Control-Allow-Origin" not in each.headers


def test_every_wrong_or_withdrawn_link_gets_the_same_answer(laptop):
    withdrawn = laptop.client("omar")
    laptop.server.set_secrets({"dana": SECRETS["dana"]})
    wrong = ["", "x", "d" * 31, "d" * 31 + "e", "d" * 33, "D" * 32, "%C3%A9%FF", "dana"]
    answers = [with_secret(laptop, each).get() for each in wrong]
    answers += [withdrawn.get(), withdrawn.get("files/link.js"), withdrawn.post_tap("{}")]
    [(status, body)] = {(each.status, each.body) for each in answers}
    assert status == 410
    assert b"Ask the GM" in body


def test_withdrawing_a_link_ends_its_connections_and_no_others(laptop):
    dana, omar = laptop.phone(), laptop.phone("omar")
    laptop.server.set_secrets(SECRETS | {"dana": "n" * 32})
    laptop.server.publish("dana", {"a": "for the new link"})
    wait_until(lambda: not dana.is_open)
    assert (dana.ending, dana.fragments, laptop.present) == ("withdrawn", {}, {"omar"})
    assert dana.post_tap('{"id": "1"}').status == 410
    assert omar.tap({})["outcome"] == "done"
    assert laptop.phone().fragments == {"a": "for the new link"}


def test_a_tap_that_is_half_sent_when_its_link_is_withdrawn_is_not_done(laptop):
    phone = laptop.phone()
    with connected(laptop) as raw:
        raw.sendall(tap_head(phone, 11) + b'{"id"')
        phone.get()
        laptop.server.set_secrets({})
        assert all_from(raw) == b""
    assert laptop.arrived == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
    ],
)
def test_another_sites_request_is_refused(laptop, headers):
    phone = laptop.phone()
    own = {"Origin": phone.origin, "Content-Type": "application/json", "Keeper-Stamp": phone.stamp}
    assert phone.request("GET", headers=headers).status == 403
    assert phone.request("POST", "tap", '{"id": "1"}', own | headers).status == 403
    assert laptop.arrived == []


def test_a_tap_must_name_its_origin_and_be_a_small_json_object_with_an_id(laptop):
    phone = laptop.phone()
    assert phone.request("POST", "tap", '{"id": "1"}').status == 403
    assert phone.request("POST", "tap", '{"id": "1"}', {"Origin": phone.origin}).status == 415
    assert phone.post_tap(json.dumps({"id": "1", "words": "x" * 9000})).status == 413
    assert phone.post_tap(iter([b'{"id": "1"}'])).status == 411
    bad = ["", "[]", "{}", '{"id": 1}', json.dumps({"id": "x" * 65}), "[" * 5000, b"\xff"]
    assert {phone.post_tap(each).status for each in bad} == {400}
    assert laptop.arrived == []


def test_a_malformed_request_is_neither_repeated_nor_logged(laptop):
    secret = SECRETS["dana"].encode()
    for line in (b"GET /%b/ NONSENSE\r\n\r\n" % secret, b"GET /%b/%b" % (secret, b"x" * 9000)):
        with connected(laptop) as raw:
            raw.sendall(line)
            answer = all_from(raw)
        assert b" 400 " in answer
        assert secret not in answer
    assert logged() == ""


def test_a_failure_is_logged_without_its_words_and_the_phone_learns_nothing(laptop):
    private = f"The mayor did it. {SECRETS['dana']}"
    laptop.reply = ValueError(private)
    assert laptop.phone().tap({}) == {"outcome": "refused", "text": WENT_WRONG}
    laptop.server.publish("omar", {}, {"abc": private})
    answer = laptop.client("omar").get("pictures/abc")
    assert (answer.status, answer.body) == (500, b"Internal Server Error")
    assert "ValueError" in logged()
    assert "TypeError" in logged()
    assert "mayor" not in logged()


def test_a_resent_tap_is_done_once_and_told_so(laptop):
    dana, other_tab, omar = laptop.phone(), laptop.phone(), laptop.phone("omar")
    stamp = dana.stamp
    assert dana.tap({"id": "1"})["outcome"] == "done"
    assert dana.try_tap({"id": "1"}, stamp) == {"outcome": "already", "text": "Already done."}
    assert other_tab.tap({"id": "1"})["outcome"] == "already"
    assert omar.tap({"id": "1"})["outcome"] == "done"
    assert [each.seat for each in laptop.arrived] == ["dana", "omar"]


def test_a_resent_refusal_is_still_a_refusal(laptop):
    laptop.reply = Reply(False, "You have no Shine.")
    phone = laptop.phone()
    refused = {"outcome": "refused", "text": "You have no Shine."}
    assert [phone.tap({"id": "1"}), phone.tap({"id": "1"})] == [refused, refused]
    assert len(laptop.arrived) == 1


def test_a_tap_that_is_resent_before_its_answer_is_done_once(laptop_with):
    laptop = laptop_with(reply_time=0.01)
    laptop.reply = None
    phone = laptop.phone()
    assert [phone.try_tap({"id": "1"})["outcome"] for _ in range(2)] == ["waiting", "waiting"]
    [tap] = laptop.arrived
    tap.answer(Reply(True))
    assert phone.tap({"id": "1"})["outcome"] == "already"


def test_a_tap_that_has_been_forgotten_is_not_done_again(laptop_with):
    laptop = laptop_with(remembered_taps_per_seat=3)
    phone = laptop.phone()
    stamps = []
    for number in range(5):
        stamps.append(phone.stamp)
        phone.tap({"id": str(number)})
    outcomes = [phone.try_tap({"id": str(at)}, stamp)["outcome"] for at, stamp in enumerate(stamps)]
    assert outcomes == ["unknown", "unknown", "already", "already", "already"]
    assert len(laptop.arrived) == 5


def test_a_tap_from_before_a_restart_is_not_done_again(laptop):
    laptop.server.publish("dana", {"a": "one"})
    phone = laptop.phone()
    stamp = phone.stamp
    phone.tap({"id": "1"})
    laptop.restart()
    assert phone.open().fragments == {"a": "one"}
    assert phone.try_tap({"id": "1"}, stamp) == {"outcome": "unknown", "text": BEFORE_RESTART}
    assert phone.tap({"id": "2"})["outcome"] == "done"
    assert len(laptop.arrived) == 2


def test_a_seat_has_few_taps_waiting_and_holds_up_no_other(laptop_with):
    laptop = laptop_with(reply_time=0.01)
    laptop.reply = None
    dana, omar = laptop.phone(), laptop.phone("omar")
    outcomes = [dana.try_tap({"id": each})["outcome"] for each in "123"]
    assert outcomes == ["waiting", "waiting", "busy"]
    laptop.reply = Reply(True)
    assert omar.tap({})["outcome"] == "done"
    laptop.arrived[0].answer(Reply(True))
    assert dana.tap({"id": "3"})["outcome"] == "done"


def test_a_noisy_seat_is_slowed_and_the_others_are_not(laptop_with):
    rates = {"taps": Rate(2, 0), "requests_per_seat": Rate(5, 0)}
    laptop = laptop_with(**rates, requests_per_address=Rate(8, 0), refusal_pause=0)
    dana, omar = laptop.phone(), laptop.phone("omar")
    assert [dana.try_tap({"id": e})["outcome"] for e in "123"] == ["done", "done", "busy"]
    assert [dana.get().status for _ in range(6)] == [200, *[429] * 5]
    assert omar.tap({})["outcome"] == "done"
    assert [omar.get().status for _ in range(2)] == [200, 429]


def test_wrong_links_are_slowed_without_locking_out_a_right_one(laptop_with):
    laptop = laptop_with(wrong_requests_per_address=Rate(2, 0), refusal_pause=0)
    assert [with_secret(laptop, each).get().status for each in "abc"] == [410, 410, 429]
    assert laptop.client().get().status == 200


def test_a_rate_refills_up_to_its_burst():
    now = [0]
    limit = RateLimit(Rate(2, 1), lambda: now[0])
    assert [limit.allows("a") for _ in range(3)] == [True, True, False]
    now[0] = 1
    assert [limit.allows("a") for _ in range(2)] == [True, False]
    now[0] = 100
    assert [limit.allows("a") for _ in range(3)] == [True, True, False]


def test_a_new_tab_displaces_the_oldest_but_a_page_that_reconnects_only_itself(laptop):
    first, second, third = (laptop.phone() for _ in range(3))
    again = laptop.client()
    again.page = third.page
    again.open()
    wait_until(lambda: not third.is_open)
    assert first.is_open
    laptop.phone()
    wait_until(lambda: not first.is_open)
    assert (first.ending, second.is_open, again.is_open) == ("displaced", True, True)


@pytest.mark.parametrize("limit", ["connections", "connections_per_address"])
def test_silent_connections_cannot_lock_a_seat_out(laptop_with, limit):
    laptop = laptop_with(**{limit: 6}, request_time=600)
    dana = laptop.phone()
    with ExitStack() as stack:
        silent = [stack.enter_context(connected(laptop)) for _ in range(20)]
        assert laptop.phone("omar").tap({})["outcome"] == "done"
        assert {all_from(each) for each in silent[:15]} == {b""}
    assert dana.is_open


def test_a_seat_holds_only_so_many_connections(laptop_with):
    laptop = laptop_with(connections_per_seat=3, request_time=600)
    phone = laptop.phone()
    with ExitStack() as stack:
        slow = [stack.enter_context(connected(laptop)) for _ in range(3)]
        for each in slow:
            each.sendall(tap_head(phone, 100))
            laptop.client("omar").get()
        assert all_from(slow[0]) == b""
        assert phone.tap({})["outcome"] == "done"
    assert phone.is_open


def test_a_request_that_never_finishes_is_cut(laptop_with):
    laptop = laptop_with(request_time=0.1)
    for start in (b"", b"GET /", tap_head(laptop.client(), 100) + b"{"):
        with connected(laptop) as raw:
            raw.sendall(start)
            assert all_from(raw) == b""
    assert logged() == ""


def test_a_page_that_stops_answering_heartbeats_is_no_longer_there(laptop_with):
    laptop = laptop_with(heartbeat=0.1, silence=1.5)
    dana, omar = laptop.phone(), laptop.phone("omar")
    omar.answers_heartbeats = False
    wait_until(lambda: "omar" not in laptop.present)
    assert (laptop.present, dana.is_open) == ({"dana"}, True)


def test_a_phone_that_does_not_read_gets_the_latest_state_and_no_backlog(laptop):
    omar, dana = laptop.phone("omar"), laptop.client()
    with connected(laptop) as stuck:
        stuck.sendall(f"GET {dana.path}stream/1 HTTP/1.1\r\n{host_line(dana)}\r\n".encode())
        wait_until(lambda: "dana" in laptop.present)
        for number in range(200):
            laptop.server.publish("dana", {"a": f"{'x' * 50_000} state {number}."})
            laptop.server.publish("omar", {"a": f"state {number}."})
            omar.wait_for(f"state {number}.")
        received = b""
        while b"state 199." not in received:
            received += stuck.recv(2**20)
    assert received.count(b"state") < 50


def test_stopping_ends_everything_and_frees_the_port(laptop):
    laptop.reply = None
    phone = laptop.phone()
    with connected(laptop) as silent, connected(laptop) as waiting:
        waiting.sendall(tap_head(phone, 11) + b'{"id": "1"}')
        [tap] = wait_until(lambda: laptop.arrived)
        laptop.server.stop()
        assert (all_from(silent), all_from(waiting)) == (b"", b"")
    tap.answer(Reply(True))
    wait_until(lambda: not phone.is_open)
    assert "seats" not in [each.name for each in threading.enumerate()]
    socket.create_server(("127.0.0.1", laptop.server.port)).close()
    assert logged() == ""


def test_it_looks_up_no_name_connects_nowhere_needs_no_ssl_and_lets_keeper_quit():
    script = """
import sys
sys.modules["ssl"] = sys.modules["_ssl"] = None
from keeper.seats.server import SeatServer
def watch(event, details):
    is_look_up = event.startswith(("socket.getaddr", "socket.gethostby", "socket.getname"))
    # On Windows, asyncio wakes itself through a pair of sockets.
    is_out = event == "socket.connect" and sys.platform != "win32"
    if is_look_up or is_out:
        print(event, flush=True)
sys.addaudithook(watch)
server = SeatServer("page", {}, on_tap=lambda tap: None, on_presence=lambda seats: None)
server.set_secrets({"dana": "d" * 32})
server.start("127.0.0.1", 0)
print(server.link_to("dana"), flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    root = Path(__file__).parents[2]
    with (
        subprocess.Popen([sys.executable, "-c", script], cwd=root, text=True, **pipes) as child,
        SeatClient(child.stdout.readline().strip()) as phone,
    ):
        assert phone.get().body == b"page"
        assert child.communicate("\n", timeout=PATIENCE) == ("", None)
    assert child.returncode == 0
