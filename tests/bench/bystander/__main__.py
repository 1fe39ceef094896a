"""One person plays while others do their worst, on a server with the largest data. docs/cost.md gives the method.

    python3 -B tests/bench/bystander [--smoke] [SCENE...]

It exits with status 1 if a pass of the loop takes over 10 ms of CPU, or the player's p99 is 20 ms or more.
"""

import argparse
import asyncio
import http.client
import multiprocessing
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scenes import SCENES
from visitors import Stage
from world import SMOKE, Scale, fill_store, write_games

# `world` has put the harness on the path.
from harness import BUILD, ROOT, WARREN_SERVER, Client, Server

PORTS = "--metrics-port", 0, "--web-port", 0, "--ssh-port", 0
BETWEEN_KEYS = 0.01
LONGEST_PASS = 0.010
LONGEST_P99 = 0.020


def play(port: int, orders) -> None:
    """From each order to the next, it presses a key every 10 ms. Then it hands over the delays."""
    client = Client(port, "127.0.0.1")
    client.send("play stroll\n").until("Enter input: ")
    while orders.recv():
        delays = []
        while not orders.poll(BETWEEN_KEYS) or not delays:
            pressed = time.perf_counter()
            client.send("d").until("Enter input: ")
            delay = time.perf_counter() - pressed
            # The keys that a long wait held back would have waited too.
            delays += [delay - late * BETWEEN_KEYS for late in range(int(delay / BETWEEN_KEYS) + 1)]
        orders.recv()
        orders.send(sorted(delays))


def metrics_of(port: int) -> str:
    link = http.client.HTTPConnection("127.0.0.1", port)
    link.request("GET", "/metrics")
    return link.getresponse().read().decode()


def passes_of(port: int) -> dict[float, int]:
    """How many passes have taken at most each time."""
    text = metrics_of(port)
    return {
        float(le): int(n) for le, n in re.findall(r'warren_loop_pass_seconds_bucket{le="(.+)"} (\d+)', text)
    }


def p99_of(delays: list[float]) -> float:
    return delays[len(delays) * 99 // 100]


async def measure(stage: Stage, metrics_port: int, names: list[str]) -> bool:
    await stage.gather_crowd()
    held = True
    for name in names:
        stage.clear()
        before = passes_of(metrics_port)
        stage.begin_act()
        await SCENES[name](stage)
        stage.end_act()
        delays = max(stage.acts, key=p99_of)
        passes = {bound: count - before[bound] for bound, count in passes_of(metrics_port).items()}
        longest = min(bound for bound, count in passes.items() if count == passes[float("inf")])
        p99 = p99_of(delays)
        holds = longest <= LONGEST_PASS and p99 < LONGEST_P99
        held &= holds
        print(
            f"{'ok  ' if holds else 'MISS'} {name:17} p50 {delays[len(delays) // 2] * 1e3:5.2f} ms, p99 {p99 * 1e3:5.2f}, "
            f"slowest {delays[-1] * 1e3:5.1f} of {len(delays):5} keys; passes up to {longest * 1e3:g} ms; {stage.rounds} rounds",
            flush=True,
        )
    longest = float(re.search(r"^warren_loop_longest_pass_seconds (\S+)", metrics_of(metrics_port), re.M)[1])
    print(f"the longest pass: {longest * 1e3:.1f} ms")
    return held


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "scenes", nargs="*", metavar="SCENE", help=f"any of {', '.join(SCENES)}; all by default"
    )
    parser.add_argument("--smoke", action="store_true", help="a tiny run, whose figures mean nothing")
    options = parser.parse_args()
    if unknown := set(options.scenes) - set(SCENES):
        parser.error(f"there is no scene called {unknown.pop()}")
    if "WARREN_BUILD" not in os.environ:
        subprocess.run([ROOT / "scripts/test", "--show-only"], stdout=subprocess.DEVNULL, check=True)
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    scale = SMOKE if options.smoke else Scale()
    cores = sorted(os.sched_getaffinity(0))

    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        folder = Path(scratch)
        write_games(folder / "games", scale)
        places = ["--games", folder / "games", "--data", folder / "data"]
        saved = fill_store(folder, places, scale)
        # The server, with all its threads, has one core. On the other, the bystander goes before the rest.
        os.sched_setaffinity(0, {cores[0]})
        server = Server(folder / "log", [*places, *PORTS, "--allow-publishing"], WARREN_SERVER)
        os.sched_setaffinity(0, {cores[-1]})
        orders, theirs = multiprocessing.Pipe()
        bystander = multiprocessing.Process(target=play, args=(server.port, theirs))
        try:
            bystander.start()
            if not options.smoke:
                os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
            stage = Stage(server, folder, scale, saved, orders)
            held = asyncio.run(measure(stage, server.metrics_port, options.scenes or list(SCENES)))
        finally:
            bystander.kill()
            server.stop()
    return int(not held and not options.smoke)


if __name__ == "__main__":
    sys.exit(main())
