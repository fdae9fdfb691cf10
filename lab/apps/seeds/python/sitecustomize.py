"""Loaded by Python at start-up. Keeps an app from calling out, whatever is typed into it."""

import sys


def refuse_connections(event: str, args: tuple[object, ...]) -> None:
    looks_up_other_host = event == "socket.getaddrinfo" and args[0] not in (None, "127.0.0.1", "localhost")
    if event == "socket.connect" or looks_up_other_host:
        raise OSError("Recorded apps may not open connections")


sys.addaudithook(refuse_connections)
