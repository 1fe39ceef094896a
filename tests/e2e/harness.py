"""What the end-to-end tests share: real servers on loopback, real sockets, and tmux as the terminal."""

import contextlib
import importlib.util
import os
import re
import select
import shlex
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WARREN_BUILD", ROOT / "build"))
SANITIZED = bool(os.environ.get("WARREN_SANITIZE"))
WARREN = str(BUILD / "warren")
WARREN_SERVER = str(BUILD / "warren-server")
DEMO = str(ROOT / "game_files" / "demo_game1.txt")
DEMO_WIN = "awwdwwdwwwddwwwawdwwww"
# A full screen pauses after the first level.
DEMO_WIN_ON_SCREEN = "awwdwwdww\rwddwwwawdwwww"
# Makes a move in any game, and then asks for help, which a game that this has lost does not give.
WANDER = "wdwdwdw?"
# Only a failing test waits this long.
PATIENCE = int(os.environ.get("WARREN_PATIENCE", 60))


def wait_for(condition, describe):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting: {describe()}")
        time.sleep(0.01)
    return value


def need_debian_module(name):
    """Debian's Python modules are only in Debian's Python, so this may start the test again in that."""
    system = "/usr/bin/python3"
    if not importlib.util.find_spec(name.split(".")[0]) and sys.executable != system:
        os.execv(system, [system, "-B", *sys.argv])
    return importlib.import_module(name)


def run(*command, keys="", **options):
    data = keys if isinstance(keys, bytes) else keys.encode()
    done = subprocess.run(
        [str(part) for part in command], input=data, capture_output=True, timeout=300, **options
    )
    done.stdout, done.stderr = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    return done


def process_status(pid, field):
    return re.search(rf"^{field}:\s*(\S+)", Path(f"/proc/{pid}/status").read_text(), re.M)[1]


def descriptors(pid):
    targets = []
    for entry in Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):  # Closed meanwhile.
            targets.append(os.readlink(entry))
    return targets


class Server:
    def __init__(self, log, options, program):
        self.log = log
        self.data = options[options.index("--data") + 1]
        with log.open("w") as stderr:
            self.process = subprocess.Popen(
                [program, *map(str, options if "--port" in options else (*options, "--port", 0))],
                stdout=subprocess.PIPE,
                stderr=stderr,
                text=True,
            )
        self.first_line = self.process.stdout.readline()
        assert self.first_line, log.read_text()
        self.port = int(self.first_line.rsplit(":", 1)[1])
        self.address = f"127.0.0.1:{self.port}"
        self.killed = False
        if "--web-port" in options or "--ssh-port" in options:
            others = [
                option for option in ("--metrics-port", "--web-port", "--ssh-port") if option in options
            ]
            self.other_lines = [self.process.stdout.readline() for _ in others]
            ports = {line.split()[0]: int(line.rsplit(":", 1)[1]) for line in self.other_lines}
            self.metrics_port, self.web_port, self.ssh_port = map(ports.get, ("metrics", "web", "ssh"))

    def admin(self, *words):
        return run(WARREN_SERVER, "--data", self.data, "admin", *words)

    def kill(self):
        self.killed = True
        self.process.kill()

    def stop(self):
        """Also the check that it has not crashed or leaked."""
        self.process.terminate()
        status = self.process.wait(PATIENCE)
        self.process.stdout.close()
        assert self.killed or status == 0, f"the server's exit status was {status}:\n{self.log.read_text()}"


class Stream:
    """Output that is waited for, from a socket or a pipe."""

    def __init__(self, source):
        self.source = source
        self.unread = b""

    def more(self):
        assert select.select([self.source], [], [], PATIENCE)[0], f"silence after {self.unread[-2000:]!r}"
        data = os.read(self.source.fileno(), 1 << 16)
        self.unread += data
        return data

    def until(self, text):
        wanted = text.encode()
        while wanted not in self.unread:
            assert self.more(), f"no {text!r} before the end of {self.unread[-2000:]!r}"
        before, _, self.unread = self.unread.partition(wanted)
        return (before + wanted).decode(errors="replace")

    def to_end(self):
        while self.more():
            pass
        return self.unread.decode(errors="replace")


class Client(Stream):
    def __init__(self, port, host, source=None):
        self.socket = socket.create_connection((host, port), PATIENCE, source and (source, 0))
        super().__init__(self.socket)

    def send(self, text):
        self.socket.sendall(text.encode())
        return self


class Terminal:
    """A shell in tmux."""

    def __init__(self, folder, width, height):
        self.server = tempfile.mkdtemp(dir=folder) + "/tmux"
        shell = "PS1='shell> ' HISTFILE= exec bash --norc --noprofile"
        self.tmux("-u", "-f", "/dev/null", "new-session", "-d", "-x", width, "-y", height, shell)
        self.shows("shell>")

    def tmux(self, *arguments):
        environment = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "TMUX")}
        return run("tmux", "-S", self.server, *arguments, env={**environment, "LC_ALL": "C.UTF-8"}).stdout

    def start(self, *command):
        self.enter(shlex.join(map(str, command)))

    def enter(self, line):
        self.type(line)
        self.press("Enter")

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def choose(self, label):
        """Moves a menu's cursor to the last row that has that text, and presses Enter."""

        def cursor(screen):
            return "".join(re.findall(r"(?m)^> .*", screen))

        self.when(lambda screen: re.search(rf"(?ms)^[> ] [^\n]*{re.escape(label)}.*Enter choose", screen))
        # This also tells a menu that has just changed that it has been seen.
        self.press("End")
        screen = self.when(lambda screen: re.search(r"(?m)^> .*\n(\S.*\n|\n)*Up/Down", screen))
        while label not in cursor(screen):
            self.press("Up")
            screen = self.when(lambda moved: cursor(moved) not in ("", cursor(screen)))
        self.press("Enter")

    def screen(self, *options):
        return self.tmux("capture-pane", "-p", *options)

    def when(self, condition):
        return wait_for(lambda: condition(screen := self.screen()) and screen, self.screen)

    def shows(self, *texts):
        return self.when(lambda screen: all(text in screen for text in texts))

    def query(self, name):
        return self.tmux("display-message", "-p", f"#{{{name}}}").strip()

    def resize(self, width, height):
        self.tmux("resize-window", "-x", width, "-y", height)

    def program(self):
        """The process id of what the shell is running."""
        return int(run("pgrep", "-P", self.query("pane_pid")).stdout)

    def close(self):
        self.tmux("kill-server")


class TestCase(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        os.environ["XDG_STATE_HOME"] = str(self.folder / "state")

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def server(self, *options, program=WARREN_SERVER):
        own = Path(tempfile.mkdtemp(dir=self.folder))
        server = Server(
            own / "log", options if "--data" in options else (*options, "--data", own / "data"), program
        )
        self.addCleanup(server.stop)
        return server

    def client(self, server, host="127.0.0.1", source=None):
        client = Client(server.port, host, source)
        self.addCleanup(client.socket.close)
        return client

    def terminal(self, width=80, height=24):
        terminal = Terminal(self.folder, width, height)
        self.addCleanup(terminal.close)
        return terminal

    def spawn(self, *command):
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            [str(part) for part in command], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def assert_growth_below(self, server, before, kilobytes):
        # A sanitizer holds on to freed memory, so there the figure means nothing.
        if not SANITIZED:
            self.assertLess(int(process_status(server.process.pid, "RssAnon")) - before, kilobytes)

    def assert_fails(self, done, status, *words):
        """It said one line, with these words, and nothing on stdout."""
        self.assertEqual(
            (done.returncode, done.stdout, done.stderr.count("\n")), (status, "", 1), done.stderr
        )
        for word in words:
            self.assertIn(word, done.stderr)
