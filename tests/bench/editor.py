#!/usr/bin/env python3
"""Times how long after an edit the editor's status line has its answer, for each bundled game on a real server.

In each level it places or erases a thing at seeded places, and undoes each edit. Exits with status 1 if an answer takes over 300 ms.
"""

import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Optional

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import WARREN, WARREN_SERVER, Client, Server, run  # noqa: E402

EDITS = 50
TARGET = 0.3


def numbers(data: bytes, at: int = 0):
    """Yields each of the native protocol's numbers, with the place after it."""
    value = shift = 0
    for at in range(at, len(data)):
        value |= (data[at] & 127) << shift
        shift += 7
        if data[at] < 128:
            yield value, at + 1
            value = shift = 0


class Editor(Client):
    """A native full screen that reads only the frames' headers."""

    def __init__(self, port: int, game: str) -> None:
        super().__init__(port, "127.0.0.1")
        self.header = {}
        opening = f"edit {game}"
        self.send(f"protocol 1\n{chr(len(opening) + 5)}\1\1\0{chr(len(opening))}{opening}\0").until("\0")
        self.settle()

    def next_frame(self) -> None:
        while True:
            length, start = next(numbers(self.unread), (1, len(self.unread)))
            if start + length > len(self.unread):
                assert self.more()
                continue
            message, self.unread = self.unread[start : start + length], self.unread[start + length :]
            if message[0] == 2:
                return self.read_header(message[next(numbers(message, 1))[1] :])

    def read_header(self, difference: bytes) -> None:
        at = 1
        while line := difference[at]:
            spans, at, self.header[line] = difference[at + 1], at + 2, ""
            for _ in range(spans):
                length, at = next(numbers(difference, at + 1))
                self.header[line] += difference[at : at + length].decode()
                at += length

    def settle(self) -> bool:
        """False if the solver had nothing to do."""
        self.next_frame()
        thought = "thinking" in self.header[2]
        while "thinking" in self.header[2]:
            self.next_frame()
        return thought

    def press(self, key: str) -> Optional[float]:
        started = time.monotonic()
        thought = self.send(f"\2\2{key}").settle()
        return time.monotonic() - started if thought else None


def measure(port: int, game: str) -> list[tuple[float, str]]:
    editor, generator, answers = Editor(port, game), random.Random(game), []
    levels = int((re.search(r"Level: 1/(\d+)", editor.header[1]) or [0, 1])[1])
    is_board = "budget" not in editor.header[2]
    for level in range(1, levels + 1):
        while len(answers) < 2 * EDITS * level:
            height, width = map(int, re.search(r"Size: (\d+)x(\d+)", editor.header[1]).groups())
            walk = (
                "w" * height
                + "a" * width
                + "s" * generator.randrange(height)
                + "d" * generator.randrange(width)
            )
            for key in walk + generator.choice("123" if is_board else "13"):
                editor.press(key)
            if seconds := editor.press(generator.choice(" x")):
                answers.append((seconds, editor.header[2]))
                answers.append((editor.press("u"), editor.header[2]))
            elif "no par" in editor.header[2]:
                editor.press("u")
        editor.press(">")
    editor.socket.close()
    return answers


def main(folder: Path) -> int:
    server = Server(folder / "log", ["--data", folder / "data", "--max-per-address", 0], WARREN_SERVER)
    slowest = 0
    try:
        for game in (line.split()[0] for line in run(WARREN, "games").stdout.splitlines()):
            answers = measure(server.port, game)
            seconds, status = max(answers)
            slowest = max(slowest, seconds)
            unproven = sum(not text.startswith(("par", "cannot", "no par")) for _, text in answers)
            median = statistics.median(each for each, _ in answers)
            print(
                f"{game:24} {len(answers):4} edits, median {median * 1000:4.0f} ms, slowest {seconds * 1000:4.0f} ms"
                f" ({status}); {unproven} unproven",
                flush=True,
            )
    finally:
        server.stop()
    return int(slowest > TARGET)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
