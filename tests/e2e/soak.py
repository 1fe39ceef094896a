#!/usr/bin/env python3
"""Connects, plays, drops and stalls against a real server, and checks that it ends as it was.

    tests/e2e/soak.py [SECONDS]      600 by default
"""

import collections
import contextlib
import random
import re
import signal
import socket
import struct
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from harness import DEMO_WIN, WARREN_SERVER, Client, Server, descriptors, process_status, wait_for

VISITORS = 8
SAMPLES = 20
# Between the second quarter of a soak and the last.
MOST_GROWTH_KB = 500


class Visitor:
    """One kind of visit after another. Each `visit_` method is a kind."""

    def __init__(self, port, seed):
        self.port, self.random = port, random.Random(seed)
        self.stalled = collections.deque()

    def connect(self, text):
        client = Client(self.port, "127.0.0.1")
        self.open.callback(client.socket.close)
        if self.random.random() < 0.5:
            client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        return client.send(text)

    def keys(self, count):
        return "".join(self.random.choices("wasd", k=count))

    def visit_and_win(self):
        self.connect(f"play demo_game1\n{DEMO_WIN}\ntop demo_game1\nquit\n").until("Goodbye.")

    def visit_and_vanish(self):
        self.connect(
            self.random.choice(["", "pla", "protocol 1\n\x09", "screen\n\x1b[", "play meadow\n/hint\n"])
        )

    def visit_drop_and_resume(self):
        first = self.connect("play demo_game1\n" + "ad" * self.random.randint(0, 300) + "w")
        token = re.search(r"resume (\w+)", first.until("Moves remaining: 19"))[1]
        if self.random.random() < 0.8:
            first.socket.close()
        self.connect(f"resume {token}\n/undo\n").until("Moves remaining: 20")

    def visit_full_screen(self):
        telnet = self.connect("screen\r\n\r")
        telnet.until("remaining")
        telnet.send(f"{self.keys(20)}hu")
        self.connect("protocol 1\n\x10\x01\x01\x00\x0bplay meadow\x00\x02\x02s").until("remaining")

    def visit_in_company(self):
        host = self.connect(f"host plaza {self.random.choice(['coop', 'versus', 'race'])}\nbot hard\n")
        code = re.search(r"Room (\w+)", host.until("To come back"))[1]
        self.connect(f"watch {code}\nscreen\n")
        guest = self.connect(f"join {code}\nsay hello\n")
        host.until("> hello")
        host.send(f"start\n{self.keys(5)}")
        guest.until("Items remaining")

    def visit_and_stop_reading(self):
        client = Client(self.port, "127.0.0.1").send("play demo_game1\n" + "a" * 2000)
        self.stalled.append(client.socket)
        if len(self.stalled) > 3:
            self.stalled.popleft().close()

    def run(self, goes_on):
        kinds, count = [getattr(self, name) for name in dir(self) if name.startswith("visit_")], 0
        while goes_on(count):
            with contextlib.ExitStack() as self.open:
                self.random.choice(kinds)()
            count += 1
        for stalled in self.stalled:
            stalled.close()
        return count


def soak(folder, goes_on, meanwhile=lambda server: None):
    """Returns how many visits were made. `goes_on` is given how many one visitor has made so far."""
    options = ["--data", folder / "data", "--max-per-address", 0, "--metrics-port", 0]
    server = Server(folder / "log", options, WARREN_SERVER)
    try:
        metrics = f"http://{server.process.stdout.readline().split()[-1]}/metrics"
        before = sorted(descriptors(server.process.pid))
        with ThreadPoolExecutor(VISITORS) as pool:
            counts = [pool.submit(Visitor(server.port, seed).run, goes_on) for seed in range(VISITORS)]
            meanwhile(server)
        visits = sum(count.result() for count in counts)
        wait_for(
            lambda: sorted(descriptors(server.process.pid)) == before, lambda: descriptors(server.process.pid)
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        wait_for(
            lambda: b"\nwarren_rooms 0\n" in direct.open(metrics).read(), lambda: "a room is left in memory"
        )
        assert " error: " not in server.log.read_text(), server.log.read_text()
        return visits
    finally:
        server.stop()


def main(folder, seconds):
    end, kilobytes = time.monotonic() + seconds, []

    def sample(server):
        for _ in range(SAMPLES):
            time.sleep(seconds / (SAMPLES + 1))
            kilobytes.append(int(process_status(server.process.pid, "RssAnon")))
            server.process.send_signal(signal.SIGHUP)

    visits = soak(folder, lambda _: time.monotonic() < end, sample)
    quarter = SAMPLES // 4
    growth = median(kilobytes[-quarter:]) - median(kilobytes[quarter : 2 * quarter])
    print(f"{visits} visits, no descriptor or room left. Memory in KB: {kilobytes}; growth {growth}")
    assert growth < MOST_GROWTH_KB


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if len(sys.argv) > 1 else 600)
