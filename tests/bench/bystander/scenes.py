"""The worst that visitors, and a host, can do within the limits. Together they use every command."""

import asyncio
import contextlib
import itertools
import re
import signal
import sqlite3
import subprocess

from visitors import Stage, window
from world import WARREN_SERVER

# `world` has put these on the path.
from published import publishing
from ways_in import SSH_OFFER, UPGRADE, counted, request, ssh, ssh_packet

SCENES = {}


def scene(play):
    SCENES[play.__name__.replace("_", "-")] = play
    return play


@scene
async def nothing(stage: Stage) -> None:
    await asyncio.sleep(stage.scale.seconds)


@scene
async def lists(stage: Stage) -> None:
    await stage.repeat(lambda v, n: v.do("games\nrooms\nwho\nhelp\nruns 100\ntop line\nplay NO-SUCH-GAME"))


@scene
async def chat(stage: Stage) -> None:
    numbers = itertools.count()

    async def talk(visitor, number):
        await visitor.do(f"say {'é' * 200}\nmute guest{number + 9}\nunmute guest{number + 9}")
        await visitor.ask(f"name n{next(numbers)}\n", "You are ")
        await asyncio.sleep(0.02)

    await stage.repeat(talk)


@scene
async def names(stage: Stage) -> None:
    numbers = itertools.count()
    # Folding makes 18 characters of each of these.
    long = "\ufdfa" * 10

    async def step(visitor, number):
        name = f"{long}{next(numbers)}"
        await visitor.do(f"name {name}\nmute guest{stage.rounds % 9000 + 9}\nunmute {long * 30}\nlogin wrong")
        linked = await visitor.ask(
            "claim\nlink\ndevices\nrevoke 1\nlogout\nplay NO-SUCH-GAME\n", "no game called"
        )
        await visitor.do("".join(f"{line}\nlogout\n" for line in re.findall(r"login \w+", linked)))

    await stage.repeat(step, alone=True)


@scene
async def doors(stage: Stage) -> None:
    async def step(host, number):
        code = await host.open_room("host dense versus")
        pest = await stage.connect()
        name = f"é{number}-{stage.rounds}"
        await pest.do(f"name {name}\njoin {code}")
        await host.do(f"kick {name}\nlock\ngame huge race")
        await pest.do(f"join {code}\nwatch {code}\nplay now\n/leave")
        await host.do(f"admit {name}\nunlock\nleave\nplay now\n/leave")
        pest.transport.abort()

    await stage.repeat(step, count=stage.scale.offenders // 2, alone=True)


@scene
async def operator(stage: Stage) -> None:
    async def step(_, number):
        name = f"name{number + stage.rounds + 1}"
        for line in ("who", "announce hello", f"forget {name}", "ban 192.0.2.1", "bans", "prune", "results"):
            command = WARREN_SERVER, "--data", stage.server.data, "admin", *line.split()
            process = await asyncio.create_subprocess_exec(
                *command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            assert await process.wait() == 0 or line.startswith("forget"), line

    await stage.repeat(step, count=1)


@scene
async def menus(stage: Stage) -> None:
    await stage.repeat(
        lambda v, n: v.ask(b"\x1b[F\x1b[5~\x0c" if stage.rounds % 2 else b"\x1b[H\x0c"),
        lambda v, n: v.go_full_screen(),
    )


@scene
async def new_games(stage: Stage) -> None:
    await stage.repeat(lambda v, n: v.do("play corridor\n" + "x" * 2000 + "q" if n % 2 else "play line\nq"))


@scene
async def wins(stage: Stage) -> None:
    await stage.repeat(lambda v, n: v.ask("play line\nddd\n", "To watch it"))


@scene
async def undos(stage: Stage) -> None:
    async def prepare(visitor, _):
        await visitor.go_native("play dense")
        await visitor.ask(b"\2\2d\2\2s\2\2a\2\2w" * 300)

    await stage.repeat(lambda v, n: v.ask(b"\2\2u" * 40 + b"\2\2r\2\2u" + b"\2\2d\2\2a" * 20), prepare)


@scene
async def largest_frames(stage: Stage) -> None:
    async def prepare(visitor, number):
        game = "play " + ("huge", "dense")[number % 2]
        ways = (visitor.do, visitor.go_native, lambda opening: visitor.go_full_screen(opening + "\r\n"))
        await ways[number % 3](game)

    async def step(visitor, number):
        if number % 3 == 0:
            await visitor.do("wddw\n/retry\n/restart")
        else:
            await visitor.ask(b"\2\2w\2\2d" if number % 3 == 1 else b"wd" + window(599 + stage.rounds % 2))

    await stage.repeat(step, prepare)


@scene
async def json_bots(stage: Stage) -> None:
    def lines(*commands):
        return "".join(f'{{"do": "{command}"}}\n' for command in commands) + '{"id": "last"}\n'

    async def prepare(visitor, number):
        await visitor.ask("json 1\n" + lines(("play huge", "play dense", "who", "who")[number % 4]), '"last"')

    async def step(visitor, number):
        moves = '{"move": "right"}\n{"move": "down"}\n' + lines("undo", "restart")
        nonsense = ("[" + "1.5e300," * 500 + "\n") * 20 + lines()
        lists = lines("games", "progress", "rooms", "who", "runs 100", f"export {stage.saved.runs[0]}")
        await visitor.ask((moves, moves, nonsense, lists)[number % 4], '"last"')

    await stage.repeat(step, prepare)


@scene
async def cleared_board(stage: Stage) -> None:
    everyone = asyncio.Barrier(stage.scale.offenders)

    async def take_over(visitor):
        await visitor.do(f"replay {stage.saved.sweep}\npause\nnext 999999\nback 2")
        left = re.search(r"remaining: (\d+)", await visitor.ask("takeover\n", "remaining: "))[1]
        assert int(left) <= stage.scale.side + 1, left

    async def prepare(visitor, _):
        await take_over(visitor)
        if await everyone.wait() == 0:
            stage.next_act()

    async def step(visitor, _):
        # The sweep has left few of a run's keys.
        if "warren> " in await visitor.do("ws" * 5 + "\n/undo" * 10):
            await take_over(visitor)

    await stage.repeat(step, prepare, alone=True)


@scene
async def resumes(stage: Stage) -> None:
    async def step(_, number):
        visitor = await stage.connect()
        await visitor.ask(f"resume {stage.saved.tokens[number]}\n", "Enter input: ")
        visitor.transport.abort()
        await asyncio.sleep(0.01)

    await stage.repeat(step, count=len(stage.saved.tokens))


@scene
async def replays(stage: Stage) -> None:
    async def step(visitor, number):
        run = stage.saved.runs[number % len(stage.saved.runs)]
        await visitor.do(f"replay {run}\nspeed 32\nfollow 1\ngo\npause\nnext 999999\nback 2")
        await visitor.ask("takeover\n", "Enter input: ")
        await visitor.do("/leave\nghost corridor\n/leave")

    await stage.repeat(step, alone=True)


@scene
async def exports(stage: Stage) -> None:
    runs = stage.saved.runs
    await stage.repeat(lambda v, n: v.ask(f"export {runs[n % len(runs)]}\n", "\nchecksum "))


@scene
async def solver(stage: Stage) -> None:
    async def step(visitor, number):
        game = ("dense", "huge", "scattered", f"game{stage.rounds % (stage.scale.games - 6)}")[number % 4]
        await visitor.do(f"top {game}\nplay {game}\n/hint\n/leave\ndaily\n/leave")

    await stage.repeat(step, count=min(16, stage.scale.offenders))


@scene
async def reviews(stage: Stage) -> None:
    runs = [*stage.saved.runs, stage.saved.sweep]

    async def step(visitor, number):
        await visitor.do(f"review {runs[(number + stage.rounds) % len(runs)]}")

    await stage.repeat(step, count=min(8, stage.scale.offenders), alone=True)


@scene
async def progress(stage: Stage) -> None:
    async def step(visitor, number):
        game = f"game{stage.rounds % (stage.scale.games - 6)}"
        await visitor.do(
            f"play {game}\nssdddd\nprogress\npractise huge 1\n/leave\nladder\n/leave\nplay ladder-20-AAAAA{'ACEF'[number % 4]}\n/leave"
        )

    await stage.repeat(step, lambda v, n: v.do(f"claim climber{n}"))


@scene
async def computer_players(stage: Stage) -> None:
    async def prepare(visitor, number):
        await visitor.open_room(
            "host " + ("scattered race", "dense versus", "huge coop", "huge race")[number % 4]
        )
        await visitor.do("bot hard\n" * 7 + "kick 8\nbot hard\nstart")

    await stage.repeat(lambda v, n: asyncio.sleep(stage.scale.seconds * 2), prepare)


@scene
async def full_tables(stage: Stage) -> None:
    async def step(host, _):
        code = await host.open_room("host dense coop")
        guests = [await stage.connect() for _ in range(15)]
        await asyncio.gather(*(g.do(f"{'join' if n < 7 else 'watch'} {code}") for n, g in enumerate(guests)))
        await host.do("start\nds")
        await asyncio.gather(*(visitor.do("/leave") for visitor in (host, *guests)))
        for guest in guests:
            guest.transport.abort()

    await stage.repeat(step, count=4)


@scene
async def watching_crowd(stage: Stage) -> None:
    host = await stage.offender()
    code = await host.open_room("host corridor coop")
    await asyncio.gather(*(visitor.do(f"watch {code}") for visitor in stage.line_clients))

    async def step(visitor, number):
        if number == 0:
            await host.do("start\n" + "sw" * 200 + "d" * 8)
        else:
            await visitor.do(f"join {code}\n/say hello\n/leave")

    await stage.repeat(step, count=4)
    closings = [visitor.ask("", "has closed") for visitor in stage.line_clients]
    await asyncio.gather(*closings, host.do("leave"))


async def flood(stage: Stage, port: int, data: bytes, answer: str) -> None:
    """A new connection for each step, and a new address for each 64, so that no limit slows it."""

    async def step(*_):
        visitor = await stage.reach(port)
        await visitor.ask(data, answer)
        visitor.transport.abort()

    await stage.repeat(step)


@scene
async def ssh_handshakes(stage: Stage) -> None:
    # All that makes the server compute a shared secret and sign it. The answer is the start of that signature.
    exchange = (
        b"SSH-2.0-flood\r\n" + ssh_packet(SSH_OFFER) + ssh_packet(b"\x1e" + counted(b"\x09" + bytes(31)))
    )
    await flood(stage, stage.server.ssh_port, exchange, "ssh-ed25519\0\0\0\x40")


@scene
async def ssh_floods(stage: Stage) -> None:
    """Real clients that pour keys in, and change their session keys as often as they can."""
    command = [*ssh(stage.server, "guest", None, "-oRekeyLimit=16", "-b", "127.2.0.1"), "play", "stroll"]
    keys = stage.folder / "keys"
    keys.write_text("d" * 200_000)
    with contextlib.ExitStack() as stack:
        for _ in range(stage.scale.offenders // 4):
            streams = {
                "stdin": stack.enter_context(keys.open()),
                "stdout": subprocess.DEVNULL,
                "stderr": subprocess.DEVNULL,
            }
            stack.callback(stack.enter_context(subprocess.Popen(list(map(str, command)), **streams)).kill)
            stage.rounds += 1
        await asyncio.sleep(stage.scale.seconds)


@scene
async def web_requests(stage: Stage) -> None:
    port = stage.server.web_port
    await flood(stage, port, request(port, "/style.css", {f"X-{n}": "x" for n in range(1200)}), "200 OK")
    stage.next_act()
    await flood(stage, port, request(port, "/ws", UPGRADE), "warren> ")


def fullest_upload(stage: Stage) -> str:
    """With buildings on top of each other, which every cell of a line is checked against."""
    side = min(stage.scale.side, 128)
    corners = itertools.product(range(2, side - 4), range(side - 6))
    buildings = "".join(f"B {y} {x}\n" for y, x in itertools.islice(corners, 3700))
    return f"{side} {side}\n\no O 0 0\nI 0 1\n{buildings}"


@scene
async def publishing_games(stage: Stage) -> None:
    upload = publishing("x", fullest_upload(stage))

    async def prepare(visitor, number):
        await visitor.ask(f"claim writer{number}\njson 1\n", '"hello"')

    async def step(visitor, number):
        game = f"by/maker0/game{stage.rounds % 20}"
        commands = (
            "published popular",
            "published newest 666",
            "drafts",
            "discard X",
            f"top {game}",
            f"play {game}",
        )
        lines = "".join(
            f'{{"do": "{command}"}}\n' for command in (*commands, "leave", f"try {game} race 7", "leave")
        )
        await visitor.ask(upload + lines + '{"id": "last", "do": "unpublish x"}\n', '"last"')

    await stage.repeat(step, prepare)


@scene
async def editing(stage: Stage) -> None:
    side, author = min(stage.scale.side, 128), await stage.offender()
    segments = "3980\n1 1\nup\n" + "M 3 3\n" * 3980 + f"M {side} {side}\nI 3980 1 2\nN 9\n"
    await author.ask("claim drawer\njson 1\n" + publishing("full0", fullest_upload(stage)), '"publication"')
    await author.ask(publishing("full1", segments), '"publication"')

    def keys(text):
        return b"".join(bytes([2, 2, key]) for key in text.encode())

    async def prepare(visitor, number):
        await visitor.do(f"claim drawer{number}")
        await visitor.go_native(f"edit by/drawer/full{number % 2}", "Size")
        visitor.transport.write(keys("oo" + "31"[number % 2]))

    async def step(visitor, number):
        across = "ds" * min(stage.scale.side - 2, 126)
        await visitor.ask(
            keys(f"l{across} urf" + across.translate({100: "a", 115: "w"}) + "vqpdq?"), "The editor"
        )
        visitor.transport.write(keys("q"))

    await stage.repeat(step, prepare)


@scene
async def reloads(stage: Stage) -> None:
    async def step(*_):
        done = stage.server.log.read_text().count("reloaded")
        stage.server.process.send_signal(signal.SIGHUP)
        while stage.server.log.read_text().count("reloaded") == done:
            await asyncio.sleep(0.05)

    await stage.repeat(step, count=1)


@scene
async def locked_database(stage: Stage) -> None:
    visitor = await stage.offender()
    with contextlib.closing(sqlite3.connect(stage.folder / "data/warren.db", timeout=60)) as database:
        database.execute("BEGIN IMMEDIATE")
        visitor.transport.write(b"play line\n")
        await asyncio.sleep(stage.scale.seconds)
    await visitor.do("")
    stage.rounds += 1


@scene
async def all_drop(stage: Stage) -> None:
    await asyncio.gather(*(visitor.do("play corridor\nd") for visitor in stage.line_clients))
    await stage.repeat(lambda v, n: v.do("rooms\nwho"))
    for visitor in stage.crowd:
        visitor.transport.abort()
    await stage.gather_crowd()
