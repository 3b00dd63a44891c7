"""Keeps every test's sockets on 127.0.0.1."""

import socket

LOOPBACK = "127.0.0.1"


def only_on_loopback(bind):
    """Wraps a socket's `bind`. The error is no OSError, so Keeper can't take it for a busy port."""

    def guarded(sock, address):
        if sock.family in (socket.AF_INET, socket.AF_INET6) and address[0] != LOOPBACK:
            raise AssertionError(f"Tests listen on {LOOPBACK} only, not on {address[0]!r}.")
        return bind(sock, address)

    return guarded
