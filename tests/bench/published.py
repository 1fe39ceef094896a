"""Fills a data folder with published games, through a real server."""

import json
import socket
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import WARREN_SERVER, Client, Server  # noqa: E402

PER_AUTHOR = 100


def publishing(name: str, text: str) -> str:
    """The lines of JSON that publish a board."""
    pieces = ({"file": "game.txt", "text": text[at : at + 2000]} for at in range(0, len(text), 2000))
    return "".join(json.dumps(request) + "\n" for request in (*pieces, {"do": f"publish {name}"}))


def publish_many(data: Path, count: int) -> None:
    """They are by/maker0/game0 and so on, and all differ."""
    options = ["--data", data, "--max-per-address", 0, "--allow-publishing"]
    server = Server(data.with_name("publishing.log"), options, WARREN_SERVER)
    try:
        for first in range(0, count, PER_AUTHOR):
            numbers = range(first, min(first + PER_AUTHOR, count))
            client = Client(server.port, "127.0.0.1").send(f"claim maker{first // PER_AUTHOR}\njson 1\n")
            with client.socket:
                for number in numbers:
                    enemies = "".join(f"E {3 + n // 30} {n % 30}\n" for n in range(0, 150, 3))
                    board = f"# Game {number}\n9 30\n\no O 0 0\nI 1 {number % 30}\n{enemies}"
                    client.send(publishing(f"game{number}", board))
                client.socket.shutdown(socket.SHUT_WR)
                assert client.to_end().count('"publication"') == len(numbers)
    finally:
        server.stop()
