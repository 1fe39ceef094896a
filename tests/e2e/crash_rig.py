#!/usr/bin/env python3
"""Kills a real server at random moments under load, and checks that no answered key is lost.

    tests/e2e/crash_rig.py [KILLS]      200 by default
"""

import contextlib
import random
import re
import sqlite3
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import WARREN_SERVER, Client, Server

MOVES = 10**9
# Each step costs a move, so the frame says how many steps the server has.
LEVEL = f"0\n1 1\nright\nM 3 5\nM 3 3\nP 0 left 0 right\nI 1 1 1\nN {MOVES}\n"
SOLO_PLAYERS, ROOM_PLAYERS = 4, 4


class Player:
    def __init__(self, name):
        self.name, self.token, self.sent, self.seen = name, None, 0, 0

    def connect(self, port, opening):
        self.client = Client(port, "127.0.0.1")
        self.client.send(f"resume {self.token}\n" if self.token else f"name {self.name}\n{opening}\n")
        self.code, self.token = re.search(
            r"Room (\w+)\..* (\w+)\n$", self.client.until("resume ") + self.client.until("\n")
        ).groups()

    def read_frame(self):
        self.client.until("Moves remaining: ")
        self.seen = MOVES - int(self.client.until("\n"))

    def play(self, keys_left, seed):
        generator = random.Random(seed)
        with contextlib.suppress(OSError, AssertionError), self.client.socket:
            while True:
                burst = generator.randint(1, 5)
                self.sent += burst
                self.client.send("w" * burst)
                for _ in range(burst):
                    self.read_frame()
                    keys_left.release()


def crash_repeatedly(folder, kills):
    """Returns how many keys were answered."""
    (folder / "games").mkdir()
    (folder / "games/level").write_text(LEVEL)
    (folder / "games/loop.txt").write_text("3 5\n1\nlevel\n")
    generator = random.Random(1)
    worlds = [[Player(f"solo{i}")] for i in range(SOLO_PLAYERS)] + [
        [Player(f"mate{i}") for i in range(ROOM_PLAYERS)]
    ]
    for kill in range(kills + 1):
        server = Server(
            folder / "log", ["--games", folder / "games", "--data", folder / "data"], WARREN_SERVER
        )
        try:
            for world in worlds:
                resume_and_check(server, world, is_new=kill == 0)
            answered = threading.Semaphore(0)
            players = [player for world in worlds for player in world]
            pool = ThreadPoolExecutor(len(players))
            plays = [pool.submit(each.play, answered, generator.random()) for each in players]
            for _ in range(generator.randint(1, 1500)):
                assert answered.acquire(timeout=60), "the server stopped answering"
        finally:
            server.kill()
            server.stop()
        pool.shutdown()
        for play in plays:
            play.result()
        # Read-only, so that recovery is left to the next server.
        with contextlib.closing(
            sqlite3.connect(f"file:{folder}/data/warren.db?mode=ro", uri=True)
        ) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert all(world[0].seen > 0 for world in worlds), "a game was never played"
    return sum(max(player.seen for player in world) for world in worlds)


def resume_and_check(server, world, is_new):
    answered, sent = max(player.seen for player in world), sum(player.sent for player in world)
    world[0].connect(server.port, "play loop" if len(world) == 1 else "host loop coop\nstart")
    for player in world[1:]:
        player.connect(server.port, f"join {world[0].code}")
    for player in world:
        player.read_frame()
        assert (
            answered <= player.seen <= sent
        ), f"{player.name}: {player.seen} saved, {answered} answered, {sent} sent"
        assert not is_new or player.seen == 0


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    with tempfile.TemporaryDirectory() as scratch:
        print(f"{count} kills, {crash_repeatedly(Path(scratch), count)} keys answered, none lost")
