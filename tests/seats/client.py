"""A phone without a browser: it holds a seat's stream open and sends taps, on real sockets."""

import json
import socket
import threading
import time
import uuid
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple
from urllib.parse import urlsplit

PATIENCE = 20


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


def wait_until(is_so, idle=None):
    """Return the first true result of `is_so`, calling `idle` between tries."""
    give_up = time.monotonic() + PATIENCE
    while not (result := is_so()):
        assert time.monotonic() < give_up, "It never happened."
        if idle:
            idle()
        time.sleep(0.002)
    return result


class SeatClient:
    """One page of a seat. With a window, give its `processEvents` as `idle`, to run in waits."""

    def __init__(self, link, idle=None):
        parts = urlsplit(link)
        assert parts.hostname == "127.0.0.1"
        self.port, self.path, self.origin = parts.port, parts.path, f"http://{parts.netloc}"
        self._idle = idle
        self.page = uuid.uuid4().hex
        self.fragments = {}
        # Every message of the stream but its heartbeats.
        self.messages = []
        self.heartbeats = 0
        self.answers_heartbeats = True
        self.stamp = ""
        self.is_open = False
        self._reader = None

    def __enter__(self):
        return self.open()

    def __exit__(self, *_):
        self.close()

    @property
    def html(self):
        return "\n".join(self.fragments.values())

    @property
    def ending(self):
        """Why the laptop ended the stream: "withdrawn", "displaced" or None."""
        return self.messages[-1].get("end")

    def wait_until(self, is_so):
        return wait_until(is_so, self._idle)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.html)

    def open(self):
        """Open the stream, and wait for all the fragments."""
        self.close()
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request("GET", f"{self.path}stream/{self.page}")
        self._socket = connection.sock
        response = connection.getresponse()
        if response.status != 200:
            response.close()
            connection.close()
            raise ConnectionRefusedError(response.status)
        self.is_open = True
        count = len(self.messages)
        self._reader = threading.Thread(target=self._read, args=(connection, response), daemon=True)
        self._reader.start()
        self.wait_until(lambda: len(self.messages) > count)
        return self

    def close(self):
        if self._reader:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self._reader.join()
            self._reader = None

    def _read(self, connection, response):
        with closing(connection), response, suppress(OSError, HTTPException):
            for line in response:
                if line.startswith(b"data: ") and line.endswith(b"\n"):
                    self._receive(json.loads(line.removeprefix(b"data: ")))
        self.is_open = False

    def _receive(self, message):
        self.stamp = message.get("stamp", self.stamp)
        if message.keys() == {"stamp", "heartbeat"}:
            self.heartbeats += 1
            if self.answers_heartbeats:
                self.request("POST", f"here/{self.page}", headers={"Origin": self.origin})
            return
        merged = message.get("all", self.fragments) | message.get("changed", {})
        self.fragments = {key: html for key, html in merged.items() if html is not None}
        self.messages.append(message)

    def request(self, method, path="", body=None, headers=None):
        """Return the answer to one request, for a path under the link."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request(method, self.path + path, body, headers or {})
            with connection.getresponse() as response:
                return Answer(response.status, dict(response.headers), response.read())

    def get(self, path=""):
        return self.request("GET", path)

    def post_tap(self, body, stamp=None):
        """Send a tap's bytes once, and return the answer."""
        headers = {"Origin": self.origin, "Content-Type": "application/json"}
        return self.request("POST", "tap", body, headers | {"Keeper-Stamp": stamp or self.stamp})

    def try_tap(self, tap, stamp=None):
        """Send a tap once, and return its reply, whose outcome may be "busy" or "waiting"."""
        answer = self.post_tap(json.dumps(tap), stamp)
        if answer.status == 429:
            return {"outcome": "busy", "text": ""}
        assert answer.status == 200, answer
        reply = json.loads(answer.body)
        self.stamp = reply.pop("stamp")
        return reply

    def start_tap(self, tap):
        """Send a tap from a thread, as link.js would. Return a function to wait for its reply."""
        tap, stamp, results = {"id": uuid.uuid4().hex} | tap, self.stamp, []

        def deliver():
            try:
                while (reply := self.try_tap(tap, stamp))["outcome"] in ("busy", "waiting"):
                    time.sleep(0.05)
                results.append(reply)
            except Exception as error:
                results.append(error)

        def reply():
            [result] = self.wait_until(lambda: results)
            if isinstance(result, Exception):
                raise result
            return result

        threading.Thread(target=deliver, daemon=True).start()
        return reply

    def tap(self, tap):
        """Send a tap, with a new id unless it has one, and return its "outcome" and "text"."""
        return self.start_tap(tap)()
