#!/usr/bin/env python3
"""Times `warren solve` on seeded families of games, and plays each route back. For the games in a folder it also times
`warren review` on runs of twice par.

    tests/bench/solver.py [--seeds N] [--only FAMILY] [FOLDER_OF_GAMES...]

Exits with status 1 if any game misses its family's target.
"""

import argparse
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import WARREN, WARREN_SERVER, Server, run  # noqa: E402

Cell = tuple[int, int]
Family = Callable[[random.Random], str]


def footprint(corner: Cell) -> set[Cell]:
    return {(corner[0] + y, corner[1] + x) for y in range(4) for x in range(6)}


def portals(rng: random.Random, items: int, segments: int, side: int, buildings: int) -> str:
    lines = ["0", "1 1", "right", "N 1000000000"] + [f"M {side} {side}"] * segments
    lines += [f"P {i} right {i + 1} left" for i in range(segments - 1)]
    lines += [f"P {i} up {j} down" for i, j in enumerate(rng.sample(range(segments), segments))]
    solid = set()
    for segment in range(segments):
        # On a lattice, so that they shut nothing in.
        lots = {
            (2 + 5 * rng.randrange((side - 3) // 5), 2 + 7 * rng.randrange((side - 3) // 7))
            for _ in range(buildings)
        }
        lines += [f"B {segment} {y} {x}" for y, x in sorted(lots)]
        solid |= {(segment, *cell) for lot in lots for cell in footprint(lot)}
    places: set[tuple[int, int, int]] = set()
    while len(places) < items:
        places |= {(rng.randrange(segments), rng.randrange(1, side - 1), rng.randrange(1, side - 1))} - solid
    return "\n".join(lines + ["I %d %d %d" % place for place in sorted(places)])


def orbs(rng: random.Random, layout: str, items: int = 12, height: int = 20, width: int = 40) -> str:
    """30 enemies and 4 orbs."""
    corners = [(rng.randrange(height - 3), rng.randrange(width - 5)) for _ in range(rng.randrange(7))]
    free = {(y, x) for y in range(height) for x in range(width)}.difference(*map(footprint, corners))
    things: dict[str, list[Cell]] = {"I": [], "E": [], "P": [], "A B": []}
    wanted = {"I": items, "E": 30, "P": 4, "A B": 1}

    def put(tag: str, cells: Iterable[Cell]) -> None:
        for cell in cells:
            if cell in free and len(things[tag]) < wanted[tag]:
                free.remove(cell)
                things[tag].append(cell)

    def near(centre: Cell, reach: int, count: int) -> list[Cell]:
        cells = sorted(cell for cell in free if abs(cell[0] - centre[0]) + abs(cell[1] - centre[1]) <= reach)
        return rng.sample(cells, min(count, len(cells)))

    def ring(centre: Cell) -> None:
        put("I", [centre])
        put("E", near(centre, 1, 4))

    centre = rng.choice(sorted(free))
    if layout == "rings":
        for _ in range(4):
            ring(centre := rng.choice(sorted(free)))
            put("P", near(centre, 7, 1))
    elif layout == "walls":
        column = rng.randrange(8, width - 8)
        put("E", [(y, column) for y in range(height)] + [(height // 2, x) for x in range(column)])
        put(
            "P",
            near((rng.randrange(height), column - 3), 3, 2) + near((rng.randrange(height), column + 3), 3, 2),
        )
    elif layout == "cluster":
        for cell in near(centre, 5, rng.randrange(3, 9)):
            ring(cell)
        put("P", near(centre, 7, 4))
        put("E", near(centre, 6, 30))
    for tag in things:
        put(tag, near((0, 0), height + width, wanted[tag]))
    lines = [f"{height} {width}", "", "A B %d %d" % things.pop("A B")[0]] + [
        "B %d %d" % corner for corner in corners
    ]
    return "\n".join(lines + [f"{tag} {y} {x}" for tag, cells in things.items() for y, x in cells])


# Each has its seconds, and whether the answer must be proven.
FAMILIES: dict[str, tuple[Family, float, bool]] = {
    "portals-20": (lambda rng: portals(rng, 20, rng.randrange(1, 7), 40, 8), 2, True),
    "portals-20-dense": (lambda rng: portals(rng, 20, rng.randrange(1, 11), 10, 1), 2, True),
    "portals-20-huge": (lambda rng: portals(rng, 20, 3, 10_000, 30), 2, True),
    "orbs-12-scattered": (lambda rng: orbs(rng, "scattered"), 2, True),
    "orbs-12-rings": (lambda rng: orbs(rng, "rings"), 2, True),
    "orbs-12-walls": (lambda rng: orbs(rng, "walls"), 2, True),
    "orbs-12-cluster": (lambda rng: orbs(rng, "cluster"), 2, True),
    "portals-200": (lambda rng: portals(rng, 200, rng.randrange(1, 9), 100, 20), 5, False),
    "orbs-200": (lambda rng: orbs(rng, "rings", 200, 60, 100), 5, False),
}


def measure(name: str, games: Iterable[Path], target: float, must_prove: bool) -> bool:
    times, gaps, verdicts, met = [], [0.0], Counter[str](), True
    for game in games:
        started = time.monotonic()
        solved = subprocess.run([WARREN, "solve", game], capture_output=True, text=True)
        times.append(time.monotonic() - started)
        verdict = solved.stderr.splitlines()[-1]
        kind = {0: "optimal" if "optimal" in verdict else "route", 1: "unwinnable"}.get(
            solved.returncode, "failed"
        )
        verdicts[kind] += 1
        gaps += map(float, re.findall(r"\(([\d.]+)%\)", verdict))
        won = solved.returncode != 0 or len(solved.stdout) > 20_000 or wins(game, solved.stdout)
        if times[-1] > target or kind == "failed" or (must_prove and kind == "route") or not won:
            print(
                f"  MISSED {game.name}: {times[-1]:.2f} s, {verdict}{'' if won else '; the route does not win'}"
            )
            met = False
    print(
        f"{name:18} median {statistics.median(times):.3f} s, slowest {max(times):.3f} s (target {target} s), "
        f"widest gap {max(gaps)}%, {dict(verdicts)}",
        flush=True,
    )
    return met


def wins(game: Path, keys: str) -> bool:
    played = subprocess.run([WARREN, "play", game], input=keys, capture_output=True, text=True)
    return " won" in played.stdout[-60:]


def with_detours(game: Path, rng: random.Random, share: float) -> str:
    """The best keys, with detours in that first share of them, until the moves are twice par or the game allows no more."""
    solved = run(WARREN, "solve", game)
    keys, has_turns = "".join(solved.stdout.split()), " moves" in solved.stderr
    par = int(re.findall(r"par (\d+)", solved.stderr)[-1])
    untouched = int(len(keys) * (1 - share))
    for _ in range(8 * par):
        steps = rng.choice((1, 1, 2, 3))
        if has_turns:
            turn = rng.randrange(4)
            detour = "d" * turn + "w" * steps + "dd" + "w" * steps + "d" * ((2 - turn) % 4)
        else:
            there, back = rng.choice(("ad", "da", "ws", "sw"))
            detour = rng.choice((there * steps + back * steps, there))
        place = rng.randrange(len(keys) - untouched)
        tried = keys[:place] + detour + keys[place:]
        # Its last key must be the one that wins.
        if (
            (tried.count("w") if has_turns else len(tried)) <= 2 * par
            and wins(game, tried)
            and not wins(game, tried[:-1])
        ):
            keys = tried
    return keys


def measure_reviews(folder: Path, scratch: Path, target: float) -> bool:
    server = Server(
        scratch / "log",
        ("--games", folder, "--data", scratch / "data", "--max-per-address", 0),
        WARREN_SERVER,
    )
    times, met = {}, True
    try:
        for name in re.findall(
            r"(\S+) +(?:orbs|portals) ", run("nc", "-N", "127.0.0.1", server.port, keys="games\n").stdout
        ):
            # Mistakes at the start leave the most to solve.
            for share in 1, 0.1:
                keys = with_detours(folder / f"{name}.txt", random.Random(1), share)
                played = run(WARREN, "connect", server.address, "--game", name, keys=keys)
                file = scratch / f"{len(times)}.run"
                run(
                    WARREN,
                    "save",
                    re.findall(r"replay (\w+)", played.stderr)[0],
                    file,
                    "--from",
                    server.address,
                )
                started = time.monotonic()
                lines = run(WARREN, "review", file).stdout
                times[name, share] = time.monotonic() - started
                costs = sum(map(int, re.findall(r"(?m)^move \d+ cost (\d+);", lines)))
                result = lines.splitlines()[0]
                adds_up = f", {costs} over par" in result or (costs == 0 and "exactly par" in result)
                met &= times[name, share] <= target and adds_up
                print(
                    f"  {times[name, share]:.2f} s  {result}{'' if adds_up else '  MISSED: the costs do not add up'}",
                    flush=True,
                )
    finally:
        server.stop()
    print(
        f"{'reviews':18} median {statistics.median(times.values()):.3f} s, slowest {max(times.values()):.3f} s (target {target} s)"
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--only", default="")
    parser.add_argument("folders", nargs="*", type=Path)
    options = parser.parse_args()
    results = [measure(folder.name, sorted(folder.rglob("*.txt")), 1, True) for folder in options.folders]
    for folder in options.folders if options.only in "reviews" else []:
        with tempfile.TemporaryDirectory() as scratch:
            results.append(measure_reviews(folder, Path(scratch), 2))
    with tempfile.TemporaryDirectory() as scratch:
        for name, (make, target, must_prove) in FAMILIES.items():
            if options.only in name:
                games = [
                    Path(scratch, f"{name}-{seed}.txt")
                    for seed in range(options.seeds // (1 if must_prove else 10))
                ]
                for seed, game in enumerate(games):
                    game.write_text(make(random.Random(seed)))
                results.append(measure(name, games, target, must_prove))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
