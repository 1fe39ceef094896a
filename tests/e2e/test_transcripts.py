"""Plays the conversations in tests/fixtures/transcripts, which pin what users see.

A transcript is steps, each followed by what the clients then received:

    ! start OPTION...         starts a server on the games beside the transcripts; also stop, and kill
    ! unpack FILE [PART...]   replaces the data folder with a fixture, less the parts named
    ! think SECONDS           lets at least that long pass, so that the next win is a person's and not a script's
    ann = KIND [NAME [OPENING]]     a new client, of one of the KINDS below
    ann> TEXT                 types a line, with Python's escapes; on a screen, keys: `Down Enter abc`
    ann ends                  ends its input
        ann| TEXT             a line of output, a message, or a row of a screen that has changed

A step that ends in `# until TEXT` takes its time to get there. After `# skip to TEXT` its client's output
is not compared. Whatever is random is masked, and a step can use the masks. A last space is shown as `·`.

To add steps, or after a change that users are meant to see, record again and read the difference:

    WARREN_RECORD=1 python3 tests/e2e/test_transcripts.py [-k NAME]

Only recording waits for silence. A test waits for the recorded output, so a wrong screen fails after
WARREN_PATIENCE seconds.
"""

import os
import re
import select
import shlex
import shutil
import socket
import tarfile
import time
import unittest

from harness import PATIENCE, ROOT, WARREN, TestCase, wait_for

TRANSCRIPTS = ROOT / "tests/fixtures/transcripts"
RECORDING = bool(os.environ.get("WARREN_RECORD"))
# Longer than a text client waits for the frame of someone else's key.
SILENCE = 0.35
KEY_NAMES = "Unknown Enter Escape Backspace Up Down Left Right PageUp PageDown Home End".split()
KEYS = {"Space": 32} | {name: 0x110000 + i for i, name in enumerate(KEY_NAMES)}
MESSAGES = dict(enumerate(["Welcome", "FrameUpdate", "Text", "Goodbye", "SeatToken"], 1))


class Masks:
    """Each mask is as long as what it hides, so that columns and lengths stay as they are."""

    STEMS = {5: "RM", 10: "RUN", 20: "TOKEN"}
    CODE = r"\b(?:[ACEFHJKMNPRTUWXY3479]{5}){1,4}(?![A-Za-z0-9])"
    DIGITS = r"(?<=127\.0\.0\.1[: ])\d+|\d{4}-\d\d-\d\d|(?<=Warren )\d+\.\d+\.\d+|(?<=Try again in )\d"

    def __init__(self):
        self.known = {}

    def hide(self, text):
        text = re.sub(self.DIGITS, lambda found: re.sub(r"\d", "#", found[0]), text)
        text = re.sub(r"[ \d]\d\.\d s\b", " #.# s", text)
        text = re.sub(r"(?m)^\d+(?= \d (key|undo|assist|join|leave|tick))|(?<=^checksum )\w{64}", "#", text)
        return re.sub(self.CODE, lambda found: self.number(found[0]), text)

    def number(self, code):
        stem = self.STEMS.get(len(code), "")
        count = sum(len(other) == len(code) for other in self.known)
        return self.known.setdefault(code, stem + str(count + 1).zfill(len(code) - len(stem)))

    def reveal(self, text):
        for code, mask in self.known.items():
            text = text.replace(mask, code).replace(mask.lower(), code.lower())
        return text


def number(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)


def counted(data):
    return number(len(data)) + data


def unescaped(text):
    return text.encode().decode("unicode_escape").encode("latin-1")


class Reader:
    """Raises IndexError where the bytes run out."""

    def __init__(self, data):
        self.data, self.at = data, 0

    def byte(self):
        self.at += 1
        return self.data[self.at - 1]

    def number(self):
        low = self.byte()
        return low if low < 128 else low - 128 + (self.number() << 7)

    def point(self):
        return tuple(value >> 1 ^ -(value & 1) for value in (self.number(), self.number()))

    def text(self):
        return bytes(self.byte() for _ in range(self.number()))


class Frame:
    """What a native client knows. A line is a list of (style, text), and a cell is one of those."""

    def __init__(self):
        self.header, self.grid, self.body, self.footer = [], [], [], []
        self.size = self.corner = self.focus = (0, 0)

    def apply(self, difference):
        """Returns whether anything changed."""
        before, reader = dict(vars(self)), Reader(difference)
        self.header = self.read_lines(reader, self.header)
        self.read_grid(reader)
        self.body = self.read_lines(reader, self.body)
        self.footer = self.read_lines(reader, self.footer)
        self.focus = reader.point()
        assert reader.at == len(difference), difference
        return vars(self) != before

    @staticmethod
    def read_lines(reader, known):
        count = reader.number()
        lines = (known + [[]] * count)[:count]
        while line := reader.number():
            lines[line - 1] = [(reader.byte(), reader.text().decode()) for _ in range(reader.number())]
        return lines

    def read_grid(self, reader):
        height, width = size = reader.number(), reader.number()
        corner = reader.point()
        old = self.grid if size == self.size else [[(0, " ")] * width] * height
        ys, xs = (
            [min(max(i + now - before, 0), length - 1) for i in range(length)]
            for now, before, length in zip(corner, self.corner, size)
        )
        cells, end = [old[y][x] for y in ys for x in xs], 0
        while length := reader.number():
            end += reader.number() + length
            glyph, style = chr(reader.byte()), reader.byte()
            cells[end - length : end] = [(style, glyph)] * length
        self.size, self.corner = size, corner
        self.grid = [cells[y * width : (y + 1) * width] for y in range(height)]

    def rows(self):
        """As on a terminal of 80 by 24, which every grid here fits."""
        edge = [(0, "*")]
        border = [edge * (self.size[1] + 2)]
        middle = border + [edge + row + edge for row in self.grid] + border if self.grid else self.body
        count = min(len(middle), 24 - len(self.header) - len(self.footer))
        first = min(max(self.focus[0] - (count - 1) // 2, 0), len(middle) - count)
        lines = self.header + middle[first : first + count] + self.footer
        return ["".join(text for _, text in line)[:80].rstrip() for line in lines]


class Text:
    """A client like netcat. `output` is what has come since `clear`."""

    is_screen = False

    def __init__(self, source, write=None, end=None):
        self.source, self.write = source, write or getattr(source, "sendall", None)
        self.end = end or (lambda: source.shutdown(socket.SHUT_WR))
        self.clear()

    def clear(self):
        self.received, self.ending = b"", []

    def type(self, text):
        self.write(unescaped(text) + b"\n")

    def read(self):
        if data := os.read(self.source.fileno(), 1 << 16):
            self.take(data)
        else:
            self.source.close()
            self.source, self.ending = None, ["(closed)"]

    def take(self, data):
        self.received += data

    def output(self, masks):
        # A busy server may paint between two keys of a line, just before the line's end wipes the screen.
        shown = re.sub(rb"\A\x1b\[\d+;\d+H.*?(?=\x1b\[0m\x1b\[H\x1b\[2J)", b"", self.received)
        text = masks.hide(shown.decode(errors="backslashreplace"))
        text = re.sub(r"[\0-\t\v-\x1f]", lambda control: repr(control[0])[1:-1], text)
        return (text.split("\n") if text else []) + self.ending


class Print(Text):
    """A native client, whose output is each message's bytes."""

    display = 0

    def __init__(self, source, name="", opening="", stays=0):
        super().__init__(source)
        self.unread, self.greeted, self.frame = b"", False, Frame()
        hello = bytes([1, self.display]) + counted(name.encode()) + counted(opening.encode())
        self.write(b"protocol 1\n" + counted(hello + bytes([int(stays)])))
        self.end = lambda: self.write(counted(b"\3"))

    def clear(self):
        self.messages, self.ending = [], []

    def press(self, keys):
        self.write(b"".join(counted(b"\2" + number(key)) for key in keys))

    def type(self, text):
        self.press([*map(ord, text), KEYS["Enter"]])

    def take(self, data):
        self.unread += data
        if not self.greeted:
            if b"\0" not in self.unread:
                return
            self.greeted, self.unread = True, self.unread.partition(b"\0")[2]
        while True:
            try:
                message = Reader(self.unread).text()
            except IndexError:
                return
            assert self.unread.startswith(counted(message)), self.unread
            self.unread = self.unread[len(counted(message)) :]
            # A full screen may be sent the same state again at any time.
            if message[0] != 2 or self.frame.apply(Reader(message[1:]).text()) or not self.display:
                self.messages.append(message)

    def output(self, masks):
        shown = [(MESSAGES[each[0]], masks.hide(each[1:].decode("latin-1"))) for each in self.messages]
        return [f"{kind} {fields!a}" for kind, fields in shown] + self.ending


class ScreenBytes(Print):
    display = 1

    def type(self, text):
        self.press(key for word in text.split() for key in ([KEYS[word]] if word in KEYS else map(ord, word)))


class Screen(ScreenBytes):
    """A native full screen, whose output is its rows, or why it was closed."""

    is_screen = True

    def output(self, masks):
        if self.source:
            return [masks.hide(row) for row in self.frame.rows()]
        return [line for line in super().output(masks) if line.startswith(("Goodbye", "(closed)"))]


class Curses:
    """The local full screen, in tmux."""

    is_screen, source = True, None

    def __init__(self, terminal):
        self.terminal = terminal

    def clear(self):
        pass

    def type(self, text):
        self.terminal.press(*text.split())

    def output(self, masks):
        return re.sub(r"\n{3,}", "\n\n", masks.hide(self.terminal.screen().rstrip())).split("\n")


KINDS = {"text": Text, "print": Print, "screen": Screen, "screen-bytes": ScreenBytes}
# Besides those, `local` is `warren` on pipes, and `curses` is `warren` in a terminal.


def without_inner_prompts(lines):
    """Whether two pieces of news have a prompt between them is a matter of timing."""
    return [line for line in lines[:-1] if line not in ("warren> ", "Enter input: ")] + lines[-1:]


class Transcripts(TestCase):
    def setUp(self):
        super().setUp()
        self.masks, self.clients, self.screens = Masks(), {}, {}
        self.data = self.folder / "data"

    def operate(self, verb, *words):
        if verb == "start":
            options = [TRANSCRIPTS / word[2:] if word.startswith("./") else word for word in words]
            games = [] if "--games" in options else ["--games", TRANSCRIPTS / "games"]
            self.host = self.server("--data", self.data, *games, *options)
        elif verb == "think":
            time.sleep(float(words[0]))
        elif verb == "unpack":
            shutil.rmtree(self.data, ignore_errors=True)
            with tarfile.open(TRANSCRIPTS.parent / words[0]) as archive:
                self.data.mkdir(0o700)
                for name in set(archive.getnames()) - set(words[1:]):
                    (self.data / name).write_bytes(archive.extractfile(name).read())
        else:
            (self.host.kill if verb == "kill" else self.host.process.terminate)()
            # It waits a while for its clients to close.
            wait_for(lambda: self.receive(0) or self.host.process.poll() is not None, self.host.log.read_text)
            self.host.stop()

    def local_command(self):
        """The program looks for its games beside itself."""
        if not (self.folder / "warren").exists():
            shutil.copy(WARREN, self.folder)
            shutil.copytree(TRANSCRIPTS / "games", self.folder / "game_files")
        return "env", "USER=me", self.folder / "warren"

    def connect(self, name, kind, *words):
        if kind == "local":
            process = self.spawn(*self.local_command(), *words)
            stdin, process.stdin = process.stdin, None
            self.addCleanup(stdin.close)
            self.clients[name] = Text(process.stdout, stdin.write, stdin.close)
            self.clients[name + ".err"] = Text(process.stderr)
        elif kind == "curses":
            self.clients[name] = Curses(self.terminal())
            self.clients[name].terminal.start("exec", *self.local_command(), *words)
        else:
            self.clients[name] = KINDS[kind](self.client(self.host).socket, *words)

    def perform(self, step):
        """Returns the name of the client that acted."""
        name, verb, rest = re.fullmatch(r"(!|\w+)( =|>| ends|) ?(.*)", self.masks.reveal(step)).groups()
        if name == "!":
            self.operate(*rest.split())
        elif verb == " =":
            self.connect(name, *shlex.split(rest))
        elif verb == ">":
            self.clients[name].type(rest)
        else:
            self.clients[name].end()
        return name

    def receive(self, seconds):
        sources = {client.source: client for client in self.clients.values() if client.source}
        for source in select.select(list(sources), [], [], seconds)[0]:
            sources[source].read()

    def outputs(self, actor, expected, is_slow):
        found = {}
        for name in sorted(self.clients, key=lambda name: name != actor):
            lines = self.clients[name].output(self.masks)
            if self.clients[name].is_screen:
                # Some screens follow the clock, so a bystander's is compared only where it was recorded.
                is_news = lines != self.screens.get(name) and (RECORDING or name == actor)
                lines = lines if is_news or name in expected else []
            elif is_slow or name != actor:
                lines = without_inner_prompts(lines)
            if lines:
                found[name] = [re.sub(" $", "·", line) for line in lines]
        return found

    def cannot_match(self, found, expected):
        return any(
            lines[:-1] != expected.get(name, [])[: len(lines) - 1] and not self.clients[name].is_screen
            for name, lines in found.items()
        )

    def play_step(self, line, expected):
        step, how, awaited = re.fullmatch(r"(.*?)(?: +# (until|skip to) (.*))?", line).groups("")
        actor = self.perform(step)
        started = changed = time.monotonic()
        everything = None
        while True:
            before, everything = everything, self.outputs(actor, expected, how == "until")
            changed = changed if everything == before else time.monotonic()
            found = {name: lines for name, lines in everything.items() if (name, how) != (actor, "skip to")}
            is_done = time.monotonic() > changed + SILENCE if RECORDING else found == expected
            if is_done and awaited in "\n".join(everything.get(actor, [])):
                break
            if time.monotonic() > started + PATIENCE or not RECORDING and self.cannot_match(found, expected):
                self.assertEqual(self.written(expected), self.written(everything), f"after: {line}")
                self.fail(f"no answer to: {line}")
            self.receive(0.01)
        self.screens |= found
        for client in self.clients.values():
            client.clear()
        return found

    @staticmethod
    def written(outputs):
        return "".join(f"    {name}| {line}".rstrip() + "\n" for name in outputs for line in outputs[name])

    def play(self, path):
        recorded = ""
        for line, block in re.findall(r"(.*)\n((?:    .*\n)*)", path.read_text(encoding="utf-8")):
            recorded += line + "\n"
            if line and not line.startswith("#"):
                expected = {}
                for name, text in re.findall(r"    (\S+)\| ?(.*)", "" if RECORDING else block):
                    expected.setdefault(name, []).append(text)
                recorded += self.written(self.play_step(line, expected))
        if RECORDING:
            path.write_text(recorded, encoding="utf-8")


for transcript in TRANSCRIPTS.glob("*.txt"):
    setattr(Transcripts, f"test_{transcript.stem}", lambda self, path=transcript: self.play(path))

if __name__ == "__main__":
    unittest.main()
