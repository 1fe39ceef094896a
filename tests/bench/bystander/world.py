"""The largest things that the limits allow: games, runs and score tables."""

import contextlib
import itertools
import random
import re
import socket
import sqlite3
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from published import publish_many  # noqa: E402

# That has put this on the path.
from harness import WARREN_SERVER, Client, Server  # noqa: E402


@dataclass
class Scale:
    crowd: int = 10_000
    runs: int = 1_000_000
    names: int = 100_000
    games: int = 5_000
    published: int = 10_000
    # Of the largest board and viewport.
    side: int = 500
    segments: int = 100_000
    keys: int = 249_000
    # How many do each worst thing at once: all that one address may connect.
    offenders: int = 64
    seconds: float = 5


SMOKE = Scale(
    crowd=40,
    runs=50,
    names=20,
    games=30,
    published=20,
    side=40,
    segments=20,
    keys=3000,
    offenders=4,
    seconds=0.1,
)


@dataclass
class Saved:
    """Of the longest runs: a finished one of each game, and tokens for unfinished ones."""

    runs: list[str]
    tokens: list[str]
    # A finished run that cleared nearly all of the fullest board.
    sweep: str


def write_games(folder: Path, scale: Scale) -> None:
    generator = random.Random(1)
    side = scale.side
    cells = list(itertools.product(range(side), repeat=2))
    games = {
        "line": "1 4\n\nA B 0 0\nI 0 3\n",
        "corridor": "2 9\n\nA B 0 0\nI 0 8\n",
        "dense": f"{side} {side}\n\nA B 0 0\n"
        + "".join(f"{'IPP'[n % 3]} {y} {x}\n" for n, (y, x) in enumerate(cells[1:-8])),
        "scattered": "40 78\n\nA B 0 0\n"
        + "".join(f"I {n // 78} {n % 78}\n" for n in generator.sample(range(200, 40 * 78), 200)),
        "huge": f"{side} {side}\n4\n" + "".join(f"level{n}\n" for n in range(4)),
        "stroll": "20 25\n1\nyard\n",
    }
    for number in range(scale.games - len(games)):
        games[f"set{number % 50}/game{number}"] = f"# Game {number}\n3 {number % 400 + 5}\n\nA B 0 0\nI 2 4\n"
    files = {f"{name}.txt": text for name, text in games.items()}
    files["yard"] = "0\n6 2\ndown\nM 12 15\nI 0 8 1\nN 9\n"
    # Each level fills its file. The first has the busiest view: items, and buildings on top of each other.
    middle = side // 2
    first = f"0\n{middle} {middle}\nright\nN 1000000\nM {side} {side}\n"
    first += "".join(f"I 0 {y} {x}\n" for y, x in cells if 0 < y < middle - 2 and 0 < x < side - 1 and x % 2)
    corners = [(y, x) for y, x in cells if middle + 2 < y < side - 6 and 0 < x < side - 8]
    first += "".join(f"B 0 {y} {x}\n" for y, x in generator.sample(corners, len(corners)) * 2)
    later = "0\n1 1\nright\nN 9\nI 0 1 2\n" + "M 9999 9999\n" * scale.segments
    later += "".join(f"B {n} 1000 1000\nI {n} 5000 500\n" for n in range(1, scale.segments * 4 // 5))
    files.update({f"level{n}": later + f"I 0 2 {n + 1}\n" if n else first for n in range(4)})
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def visit(port: int, keys: str) -> str:
    client = Client(port, "127.0.0.1")

    def write() -> None:
        client.send(keys).socket.shutdown(socket.SHUT_WR)

    with client.socket:
        threading.Thread(target=write).start()
        parts = iter(lambda: client.socket.recv(1 << 20), b"")
        return b"".join(parts).decode()


def fill_store(folder: Path, options: list, scale: Scale) -> Saved:
    """A real server plays the longest runs. The many runs and names are copies of one that it saved."""
    publish_many(folder / "data", scale.published)
    server = Server(folder / "log", [*options, "--max-per-address", 0], WARREN_SERVER)
    try:
        # It never steps on the item: a thousand keys, and then a key and an undo to the limit.
        longest = "play corridor\n" + "s" * 1000 + "\n" + "w\n/undo\n" * ((scale.keys - 1000) // 2)
        tokens = [re.findall(r"resume (\w+)", visit(server.port, longest))[0] for _ in range(4)]
        # The sweep's keys are played on a small board, whose frames are cheap, and moved to its run below.
        rows = "".join("s" + "da"[row % 2] * (scale.side - 1) for row in range(scale.side - 3))
        visit(server.port, f"play dense\ndq\nplay corridor\n{rows}q\n")
        won = visit(server.port, "play corridor\n" + "w" * scale.keys + "d" * 8 + "\n")
        visit(server.port, longest + "q\nplay huge\nadq\nplay line\nddd\n")
        assert "skipped" not in server.log.read_text(), server.log.read_text()
        runs = re.findall(r"  (\w{10})  ", visit(server.port, "runs\n"))
        assert len(runs) == 6 and "1st of 1" in won
    finally:
        server.stop()
    with contextlib.closing(sqlite3.connect(folder / "data/warren.db")) as database, database:
        *runs, stand_in, sweep = runs
        database.execute("DELETE FROM events WHERE run = ?", (sweep,))
        database.execute("UPDATE events SET run = ? WHERE run = ?", (sweep, stand_in))
        numbers = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?1)"
        for count, statement in (
            (
                scale.runs,
                "runs SELECT 'R' || n, record, finished - n, shown_from - n, summary FROM numbers, runs WHERE id = ?2",
            ),
            (scale.runs, "events (run, bytes) SELECT 'R' || n, bytes FROM numbers, events WHERE run = ?2"),
            (
                scale.names,
                "scores SELECT game, 'name' || n, moves + n % 9, n, 'R' || n, is_script, 'narne' || n"
                " FROM numbers, scores WHERE run = ?2",
            ),
            (
                scale.runs,
                "results SELECT NULL, finished - n, 'R' || n, room, game, mode, seat, 'name' || (n % 1000), outcome,"
                " place, points, moves, milliseconds FROM numbers, results WHERE run = ?2",
            ),
        ):
            database.execute(f"{numbers} INSERT INTO {statement}", (count, runs[0]))
    return Saved(runs[1:], tokens, sweep)
