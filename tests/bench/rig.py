"""The benchmark's parts: its games, the two servers on one core, and the generator on the other."""

import contextlib
import os
import random
import re
import resource
import socket
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import BUILD, WARREN_SERVER, Server  # noqa: E402

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, GENERATOR_CORE = CORES[0], CORES[-1]
MOVES = 1_000_000
# Round the building of the demo's first level. No step is blocked, so each key changes the frame.
ROUTE = "wwwa" + "w" * 9 + "a" + "w" * 7 + "a" + "w" * 9 + "awwww"


def write_games(folder: Path) -> None:
    """`demo` is the demo's first level with moves to spare, and `wide` the same with a 45x60 viewport."""
    generator = random.Random(1)
    anywhere = {(generator.randint(1, 9998), generator.randint(1, 4000)) for _ in range(11_000)}
    in_view = [(5011, 5000 + x) for x in range(10)] + [(5001 + y, 5013) for y in range(10)]
    items = "".join(f"I 0 {y} {x}\n" for y, x in (in_view + generator.sample(sorted(anywhere), 9_980)))
    folder.mkdir()
    (folder / "small").write_text(f"0\n6 2\ndown\nM 12 15\nB 0 4 4\nI 0 8 1\nN {MOVES}\n")
    (folder / "large").write_text(f"0\n5006 5002\ndown\nM 10000 10000\nB 0 5004 5004\n{items}N {MOVES}\n")
    for name, viewport, level in (
        ("demo", "20 25", "small"),
        ("wide", "45 60", "small"),
        ("huge", "20 25", "large"),
    ):
        (folder / f"{name}.txt").write_text(f"{viewport}\n1\n{level}\n")


def script_of(dialect: str, command: str) -> tuple[bytes, list[bytes]]:
    """The opening, and the route's keys."""
    keys = [key.encode() for key in ROUTE]
    if dialect in ("native", "web"):
        hello = bytes([1, 1, 0, len(command)]) + command.encode() + b"\0"
        protocol = b"protocol page-1\n" if dialect == "web" else b"protocol 1\n"
        return protocol + bytes([len(hello)]) + hello, [b"\2\2" + key for key in keys]
    if dialect == "json":
        moves = [{"w": b"up", "a": b"left"}[key] for key in ROUTE]
        opening = b'json 1\n{"do": "%s"}\n' % command.encode()
        return opening, [b'{"id": %d, "move": "%s"}\n' % each for each in enumerate(moves)]
    if dialect == "screen":
        return f"{command}\r\n/screen\r\n".encode(), keys
    return (command if dialect == "ssh" else f"{command}\n").encode(), keys


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


@dataclass
class Tally:
    sent: int
    answered: int
    bytes: int
    median: float
    p99: float
    last_answer: bytes
    # The server's, in seconds, as the delays are.
    cpu_a_key: float


@dataclass
class Host:
    pid: int
    port: int
    transport: str = "tcp"


class Crowd:
    def __init__(self, host: Host, process: subprocess.Popen) -> None:
        self.host, self.process, self.keys_each = host, process, 0
        assert process.stdout.readline() == "ready\n", "the players could not start"

    def play(self, how: str, amount: int) -> Tally:
        """`how` is "burst", with keys each, or "pace", with seconds."""
        before = cpu_seconds(self.host.pid)
        print(how, amount, file=self.process.stdin, flush=True)
        *numbers, last = self.process.stdout.readline().split()
        cpu = cpu_seconds(self.host.pid) - before
        sent, answered, size, median, p99 = map(int, numbers)
        self.keys_each += amount
        return Tally(sent, answered, size, median / 1e9, p99 / 1e9, bytes.fromhex(last), cpu / answered)

    def check_progress(self, tally: Tally) -> None:
        """For text and JSON players: the last frame shows that each step so far was really played."""
        steps = (ROUTE * (self.keys_each // len(ROUTE) + 1))[: self.keys_each].count("w")
        assert (
            int(re.search(rb'(?:Moves remaining: |"moves_left":)(\d+)', tally.last_answer)[1])
            == MOVES - steps
        )


class Rig(contextlib.ExitStack):
    """All that it starts ends with it."""

    def __init__(self) -> None:
        super().__init__()
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
        os.sched_setaffinity(0, {GENERATOR_CORE})
        # Beside the build, since the usual place may be in memory, where saving is cheaper.
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(dir=BUILD)))
        self.games = self.folder / "games"
        write_games(self.games)

    def warren(self, dialect: str = "text") -> Host:
        """The dialects "web" and "ssh" are the page's and the full screen, each on a port of its own."""
        own = Path(tempfile.mkdtemp(dir=self.folder))
        options = ["--games", self.games, "--data", own / "data", "--max-per-address", 0]
        options += [f"--{dialect}-port", 0] if dialect in ("web", "ssh") else []
        with on_server_core():
            server = Server(own / "log", options, WARREN_SERVER)
        self.callback(server.stop)
        if dialect in ("web", "ssh"):
            return Host(server.process.pid, server.web_port or server.ssh_port, dialect)
        return Host(server.process.pid, server.port)

    def baseline(self, reply_bytes: int) -> Host:
        with socket.create_server(("127.0.0.1", 0), backlog=4096) as listener, on_server_core():
            process = self.start([BUILD / "warren-baseline", reply_bytes], stdin=listener)
            return Host(process.pid, listener.getsockname()[1])

    def crowd(
        self, host: Host, players: int, dialect: str, command: str, ready: bytes = b"remaining"
    ) -> Crowd:
        opening, keys = script_of(dialect, command)
        command_line = [
            BUILD / "warren-load",
            host.transport,
            host.port,
            players,
            *map(bytes.hex, [opening, ready, *keys]),
        ]
        return Crowd(host, self.start(command_line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))

    def keep_server_core_awake(self) -> None:
        """A virtual core that has halted can take milliseconds to wake, which would hide a server's own delays."""
        with on_server_core():
            spinner = self.start(
                [sys.executable, "-c", f"import os\nwhile os.getppid() == {os.getpid()}: pass"]
            )
        os.sched_setscheduler(spinner.pid, os.SCHED_IDLE, os.sched_param(0))

    def start(self, command: list, **options: object) -> subprocess.Popen:
        process = self.enter_context(subprocess.Popen([str(part) for part in command], **options))
        self.callback(process.kill)
        return process


@contextlib.contextmanager
def on_server_core() -> Iterator[None]:
    """For starting a process, which inherits the core, and hands it on to its threads."""
    os.sched_setaffinity(0, {SERVER_CORE})
    try:
        yield
    finally:
        os.sched_setaffinity(0, {GENERATOR_CORE})
