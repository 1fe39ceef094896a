#!/usr/bin/env python3
"""Fills a real server with saved and published games, kills it, and times how long it takes to start and to resume one.

    tests/bench/startup.py [GAMES]      100,000 saved ones by default, and a tenth as many published
"""

import re
import socket
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from published import publish_many

# That has put this on the path.
from harness import WARREN_SERVER, Client, Server, process_status


def visit(port: int, keys: str) -> str:
    client = Client(port, "127.0.0.1").send(keys)
    with client.socket:
        client.socket.shutdown(socket.SHUT_WR)
        return client.to_end()


def main(folder: Path, games: int) -> None:
    options = ["--data", folder / "data", "--max-per-address", 0, "--allow-publishing"]
    for published in 0, games // 10:
        publish_many(folder / "data", published)
        began = time.monotonic()
        server = Server(folder / "log", options, WARREN_SERVER)
        seconds, resident = time.monotonic() - began, process_status(server.process.pid, "VmRSS")
        server.stop()
        print(f"{published} published games: start in {seconds:.2f} s, {resident} KB resident")
    server = Server(folder / "log", options, WARREN_SERVER)
    try:
        with ThreadPoolExecutor(8) as pool:
            tokens = list(
                pool.map(
                    lambda _: re.findall(r"resume (\w+)", visit(server.port, "play meadow\nssdwd"))[0],
                    range(games),
                )
            )
        print(f"{games} games left unfinished: {process_status(server.process.pid, 'VmRSS')} KB resident")
    finally:
        server.kill()
        server.stop()
    starts, resumes = [], []
    for token in tokens[:: games // 5]:
        began = time.monotonic()
        server = Server(folder / "log", options, WARREN_SERVER)
        starts.append(time.monotonic() - began)
        output = visit(server.port, f"resume {token}\n")
        resumes.append(time.monotonic() - began - starts[-1])
        server.kill()
        server.stop()
        assert "Score: 1" in output, output
    print(
        f"database {(folder / 'data/warren.db').stat().st_size >> 20} MB; start: median {statistics.median(starts):.2f} s, "
        f"slowest {max(starts):.2f} s; resume: median {statistics.median(resumes) * 1000:.1f} ms"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
