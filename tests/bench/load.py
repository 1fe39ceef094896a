#!/usr/bin/env python3
"""Measures warren-server against a bare epoll loop, on loopback. docs/cost.md gives the method.

    tests/bench/load.py [--pairs N] [--smoke] [PART...]

It exits with status 1 if a figure misses its target.
"""

import argparse
import os
import random
import re
import select
import subprocess
import sys
import time
from dataclasses import dataclass
from statistics import median
from typing import Callable, Iterator

from rig import ROUTE, Crowd, Rig, Tally, cpu_seconds, on_server_core

# `rig` has put the harness on the path.
from harness import BUILD, ROOT, WARREN, Client, process_status


@dataclass
class Scale:
    pairs: int = 9
    busy_players: int = 1_000
    keys_each: int = 100
    many_players: int = 15_000
    seconds: int = 5
    late_players: int = 50
    late_key: int = 100_000
    watchers: int = 1_000
    keys_to_fill_undo: int = 1_000


SMOKE = Scale(1, 10, 40, 50, 1, 2, 100, 10, 5)


@dataclass
class Figure:
    name: str
    value: float
    target: float
    unit: str
    detail: str = ""


def interleaved(scale: Scale, first: Callable, second: Callable) -> list[tuple]:
    """Each goes first in turn, so that a drift in the machine's speed favours neither."""
    return [(first(), second()) if pair % 2 else (second(), first())[::-1] for pair in range(scale.pairs)]


def ratio(name: str, target: float, pairs: list[tuple[float, float]], note: str = "") -> Figure:
    ratios = [ours / theirs for ours, theirs in pairs]
    ours, theirs = (median(side) * 1e6 for side in zip(*pairs))
    detail = f"{ours:.1f} us against {theirs:.1f} us; pairs from {min(ratios):.2f} to {max(ratios):.2f}{note}"
    return Figure(name, median(ratios), target, "times", detail)


def cpu_pairs(scale: Scale, first: Crowd, second: Crowd, keys: int) -> list[tuple[float, float]]:
    return interleaved(
        scale, lambda: first.play("burst", keys).cpu_a_key, lambda: second.play("burst", keys).cpu_a_key
    )


def baseline_for(rig: Rig, players: int, dialect: str, sample: Tally) -> Crowd:
    crowd = rig.crowd(rig.baseline(round(sample.bytes / sample.answered)), players, dialect, "play", b"")
    crowd.play("burst", 2)
    return crowd


def keys(dialect: str, target: float) -> Callable:
    def measure(rig: Rig, scale: Scale) -> Iterator[Figure]:
        ready = b"\x1b[?1049h" if dialect in ("screen", "ssh") else b"remaining"
        ready = b'"reply"' if dialect == "json" else ready
        crowd = rig.crowd(rig.warren(dialect), scale.busy_players, dialect, "play demo", ready)
        crowd.play("burst", len(ROUTE))
        sample = crowd.play("burst", len(ROUTE))
        pairs = cpu_pairs(
            scale, crowd, baseline_for(rig, scale.busy_players, dialect, sample), scale.keys_each
        )
        if dialect in ("text", "json"):
            crowd.check_progress(crowd.play("burst", 1))
        yield ratio(
            f"CPU a key, {dialect}", target, pairs, f"; {sample.bytes // sample.answered} bytes a key"
        )

    return measure


def memory(name: str, target: float, crowd: Crowd, players: int, empty: int) -> Figure:
    resident = int(process_status(crowd.host.pid, "VmRSS"))
    detail = f"{resident} KB in all, {empty} KB when empty; after {crowd.keys_each} keys each"
    return Figure(name, (resident - empty) / players, target, "KB", detail)


def many(rig: Rig, scale: Scale) -> Iterator[Figure]:
    rig.keep_server_core_awake()
    host = rig.warren()
    empty = int(process_status(host.pid, "VmRSS"))
    crowd = rig.crowd(host, scale.many_players, "text", "play demo")
    bare = baseline_for(rig, scale.many_players, "text", crowd.play("burst", len(ROUTE)))
    pairs = [
        pair
        for _ in range(scale.seconds)
        for pair in interleaved(scale, lambda: crowd.play("pace", 1), lambda: bare.play("pace", 1))
    ]
    medians = " against ".join(
        f"{median(tally.median for tally in side) * 1e6:.0f} us" for side in zip(*pairs)
    )
    tails = [(ours.p99, theirs.p99) for ours, theirs in pairs]
    yield ratio("key to frame, p99", 3, tails, f"; p50 {medians}")
    # A shared host stops the whole machine now and then, which would make any two servers look alike.
    by_rank = list(zip(*map(sorted, zip(*tails))))
    yield ratio("the same in each side's calmest fifth", 3, by_rank[: len(by_rank) // 5 + 1])
    sent, answered = sum(ours.sent for ours, _ in pairs), sum(ours.answered for ours, _ in pairs)
    yield Figure("keys dropped", sent - answered, 0, "keys", f"of {sent}")
    crowd.check_progress(crowd.play("burst", 1))
    yield memory("memory a player", 4, crowd, scale.many_players, empty)
    before = cpu_seconds(host.pid)
    time.sleep(scale.seconds)
    yield Figure("idle", (cpu_seconds(host.pid) - before) / scale.seconds * 100, 1, "% of a core")
    crowd.check_progress(crowd.play("burst", scale.keys_to_fill_undo))
    yield memory("memory a player, with a full undo history", 5, crowd, scale.many_players, empty)


def transport(dialect: str, most_cpu: float, most_memory: float) -> Callable:
    def measure(rig: Rig, scale: Scale) -> Iterator[Figure]:
        yield from keys(dialect, most_cpu)(rig, scale)
        host, players = rig.warren(dialect), scale.many_players // 3
        empty = int(process_status(host.pid, "VmRSS"))
        crowd = rig.crowd(host, players, dialect, "play demo")
        crowd.play("burst", scale.keys_each)
        yield memory(f"memory a player, {dialect}", most_memory, crowd, players, empty)

    return measure


def huge(rig: Rig, scale: Scale) -> Iterator[Figure]:
    crowds = [
        rig.crowd(rig.warren(), scale.busy_players, "text", f"play {game}") for game in ("huge", "demo")
    ]
    pairs = cpu_pairs(scale, *crowds, scale.keys_each)
    crowds[0].check_progress(crowds[0].play("burst", 1))
    yield ratio("CPU a key, huge map against demo", 1.2, pairs)


def late(rig: Rig, scale: Scale) -> Iterator[Figure]:
    old, young = (rig.crowd(rig.warren(), scale.late_players, "text", "play demo") for _ in range(2))
    old.check_progress(old.play("burst", scale.late_key))
    yield ratio(
        "CPU a key, late in a run against early", 1.2, cpu_pairs(scale, old, young, 10 * scale.keys_each)
    )


def delays_in_room(players: list[Client], seconds: int) -> list[float]:
    """Each presses about ten keys a second. Others' frames start with a line end, and an answer does not."""
    generator = random.Random(1)
    start, delays, asked = time.monotonic(), [], {}
    due = {player: start + generator.random() / 10 for player in players}
    while asked or time.monotonic() < start + seconds:
        for player in [each for each in due if due[each] <= time.monotonic() < start + seconds]:
            del due[player]
            asked[player] = time.monotonic()
            player.send(generator.choice("wwad"))
        pause = max(0, min(due.values(), default=start + seconds) - time.monotonic())
        readable = select.select([player.socket for player in players], [], [], pause)[0]
        for player in (each for each in players if each.socket in readable):
            assert player.more(), "a player was dropped"
            *frames, player.unread = player.unread.split(b"Enter input: ")
            if player in asked and any(frame.startswith(b"Level") for frame in frames):
                delays.append(time.monotonic() - asked[player])
                due[player] = asked.pop(player) + generator.uniform(0.05, 0.15)
    return delays


def room(rig: Rig, scale: Scale) -> Iterator[Figure]:
    for dialect in "text", "native", "screen":
        host = rig.warren()
        players = [Client(host.port, "127.0.0.1") for _ in range(8)]
        code = re.search(r"Room (\w+)", players[0].send("host huge coop\n").until("To come back"))[1]
        for player in players[1:]:
            player.send(f"join {code}\n").until("Waiting for")
        players[0].send("start\n")
        for player in players:
            player.until("Enter input: ")
            rig.callback(player.socket.close)
        watchers = rig.crowd(host, scale.watchers, dialect, f"watch {code}")
        delays = sorted(delays_in_room(players, 2 * scale.seconds))
        assert watchers.process.poll() is None, "a watcher was dropped"
        watchers.process.kill()
        detail = f"p50 {median(delays) * 1000:.2f} ms, {len(delays)} keys"
        yield Figure(
            f"room p99, {dialect} watchers", delays[len(delays) * 99 // 100] * 1000, 20, "ms", detail
        )


def cpu_of(command: list, keys: bytes) -> float:
    reading, writing = os.pipe()
    os.write(writing, keys)
    os.close(writing)
    with on_server_core():
        process = subprocess.Popen(command, stdin=reading, stdout=subprocess.PIPE)
    os.close(reading)
    while os.read(process.stdout.fileno(), 1 << 20):
        pass
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime


def printing(rig: Rig, scale: Scale) -> Iterator[Figure]:
    typed = (ROUTE * 100)[:3000].encode()
    play = [WARREN, "play", rig.games / "wide.txt", "--print"]
    transcript = rig.folder / "transcript"
    transcript.write_bytes(subprocess.run(play, input=typed, stdout=subprocess.PIPE, check=True).stdout)
    assert transcript.read_bytes().count(b"Level: 1") == 3001
    pairs = interleaved(scale, lambda: cpu_of(play, typed), lambda: cpu_of(["cat", transcript], b""))
    yield ratio("print against cat, into a pipe", 5, pairs)


def seconds_of(*command: object) -> float:
    started = time.perf_counter()
    with on_server_core():
        subprocess.run([str(part) for part in command], capture_output=True, check=True)
    return time.perf_counter() - started


def tournament(rig: Rig, scale: Scale) -> Iterator[Figure]:
    """Each bot turns or bumps to the limit of moves. The bare side sends it what a tournament has sent it."""
    pipes, sent, out = BUILD / "warren-pipes", rig.folder / "sent", rig.folder / "results"
    in_python = rig.folder / "bot.py"
    in_python.write_text(
        "import json, sys\nfor line in sys.stdin:\n"
        "    if json.loads(line)['type'] == 'state':\n        print('{\"move\": \"left\"}', flush=True)\n"
    )
    # With the start in a corner, where a step to the left is blocked.
    plaza = rig.folder / "plaza.txt"
    plaza.write_text(
        re.sub(r"(?m)^(\S \S) \d+ \d+$", r"\1 0 0", (ROOT / "game_files/arenas/plaza.txt").read_text(), 1)
    )
    games = scale.keys_each // 10
    for game, kind, bot in (
        (ROOT / "game_files/portals/stroll.txt", "parses nothing", pipes),
        (plaza, "parses nothing", pipes),
        (plaza, "is in Python", f"{sys.executable} -E {in_python}"),
    )[: 1 if scale is SMOKE else None]:
        play = WARREN, "tournament", game, "--mode", "solo", "--out", out, "--replace", "--jobs", 1
        seconds_of(*play, "--bot", f"bot=tee {sent} | {bot}")
        moves = sent.read_text().count('"state"') * games
        assert moves > 2_000 * games, moves
        # Less a tournament of one game, so that loading and solving the board are left out.
        pairs = interleaved(
            scale,
            lambda: (
                seconds_of(*play, "--bot", f"bot={bot}", "--rounds", games + 1)
                - seconds_of(*play, "--bot", f"bot={bot}")
            )
            / moves,
            lambda: (seconds_of(pipes, sent, games + 1, bot) - seconds_of(pipes, sent, 1, bot)) / moves,
        )
        note = f"; {sent.stat().st_size * games // moves} bytes a move"
        yield ratio(f"a tournament's move in {game.stem}, for a bot that {kind}", 3, pairs, note)


PARTS = {
    "text": keys("text", 1.5),
    "native": keys("native", 1.75),
    "screen": keys("screen", 1.75),
    "json": keys("json", 2.0),
    "web": transport("web", 2.0, 10),
    "ssh": transport("ssh", 3.2, 32),
    "many": many,
    "huge": huge,
    "late": late,
    "room": room,
    "print": printing,
    "tournament": tournament,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--pairs", type=int, default=Scale.pairs)
    parser.add_argument("--smoke", action="store_true", help="a tiny run, whose figures mean nothing")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    if "WARREN_BUILD" not in os.environ:
        # It builds all that is needed, and with that option runs no test.
        subprocess.run([ROOT / "scripts/test", "--show-only"], stdout=subprocess.DEVNULL, check=True)
    missed = False
    for part in options.parts or PARTS:
        with Rig() as rig:
            for figure in PARTS[part](rig, SMOKE if options.smoke else Scale(options.pairs)):
                misses = figure.value > figure.target and not options.smoke
                missed |= misses
                print(
                    f"{'MISS' if misses else 'ok  '} {figure.name}: {figure.value:.2f} {figure.unit} "
                    f"(at most {figure.target})  {figure.detail}",
                    flush=True,
                )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
