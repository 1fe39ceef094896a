"""Many clients in one process, each from a loopback address of its own choosing."""

import asyncio
import itertools
import re

from world import Saved, Scale
from harness import PATIENCE

PER_ADDRESS = 64


class Visitor(asyncio.Protocol):
    """It reads all that it is sent, and keeps only the end."""

    def __init__(self) -> None:
        self.tail, self.wanted, self.answer = b"", b"", None

    def connection_made(self, transport) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        if self.answer and not self.answer.done():
            self.tail = self.tail[-2000:] + data
            if self.wanted in self.tail:
                self.answer.set_result(self.tail)

    def connection_lost(self, error) -> None:
        if self.answer and not self.answer.done():
            self.answer.set_exception(ConnectionError(self.tail[-300:]))

    async def ask(self, text, until: str = "") -> str:
        self.tail, self.wanted, self.answer = b"", until.encode(), asyncio.get_running_loop().create_future()
        self.transport.write(text if isinstance(text, bytes) else text.encode())
        try:
            return (await asyncio.wait_for(self.answer, 3 * PATIENCE)).decode(errors="replace")
        except asyncio.TimeoutError:
            raise AssertionError(f"{text[:80]!r} got no {until!r}, but {self.tail[-500:]!r}") from None

    async def do(self, lines: str) -> str:
        """For a line client. It returns once all of the lines have been answered."""
        return await self.ask(f"{lines}\n/name\n", "You are ")

    async def open_room(self, command: str) -> str:
        return re.search(r"Room (\w+)\. ", await self.ask(command + "\n", "resume "))[1]

    async def go_full_screen(self, opening: str = "") -> None:
        """As telnet with the largest window."""
        await self.ask(f"{opening}/screen\r\n".encode() + window(600), "\x1b[?1049h")

    async def go_native(self, opening: str, until: str = "remaining") -> None:
        hello = bytes([1, 1, 0, len(opening)]) + opening.encode() + b"\0"
        await self.ask(b"protocol 1\n" + bytes([len(hello)]) + hello, until)


def window(side: int) -> bytes:
    return b"\xff\xfa\x1f" + side.to_bytes(2, "big") * 2 + b"\xff\xf0"


class Stage:
    """One server, and all who are connected to it."""

    def __init__(self, server, folder, scale: Scale, saved: Saved, orders) -> None:
        self.server, self.folder, self.scale, self.saved = server, folder, scale, saved
        self.places = itertools.count(PER_ADDRESS)
        self.crowd: list[Visitor] = []
        self.offenders: list[Visitor] = []
        self.rounds = 0
        self.orders = orders
        # The bystander's delays in each act of this scene, sorted.
        self.acts: list[list[float]] = []

    def begin_act(self) -> None:
        self.orders.send(True)

    def end_act(self) -> None:
        self.orders.send(True)
        self.acts.append(self.orders.recv())

    def next_act(self) -> None:
        """A scene is judged by its worst act, so that a long and calm one cannot hide a short one."""
        self.end_act()
        self.begin_act()

    async def reach(self, port: int) -> Visitor:
        number = next(self.places) // PER_ADDRESS
        source = (f"127.1.{number // 250}.{number % 250 + 1}", 0)
        _, visitor = await asyncio.get_running_loop().create_connection(
            Visitor, "127.0.0.1", port, local_addr=source
        )
        return visitor

    async def connect(self) -> Visitor:
        visitor = await self.reach(self.server.port)
        await visitor.ask("", "warren> ")
        return visitor

    async def offender(self, alone: bool = False) -> Visitor:
        if alone:
            self.change_address()
        self.offenders.append(visitor := await self.connect())
        return visitor

    async def gather_crowd(self) -> None:
        """A fiftieth are on full screens."""
        self.crowd = []
        while (missing := self.scale.crowd - len(self.crowd)) > 0:
            self.crowd += await asyncio.gather(*(self.connect() for _ in range(min(missing, 200))))
        await asyncio.gather(*(visitor.go_full_screen() for visitor in self.screens))

    @property
    def screens(self) -> list[Visitor]:
        return self.crowd[: self.scale.crowd // 50]

    @property
    def line_clients(self) -> list[Visitor]:
        return self.crowd[self.scale.crowd // 50 :]

    async def repeat(self, step, prepare=None, count: int = 0, alone: bool = False) -> None:
        """Each offender prepares, and then takes the step again and again, until the time is up.

        They share one address, unless each is to be `alone` at one, with all its budgets.
        """

        async def offend(number: int) -> None:
            visitor = await self.offender(alone)
            if prepare:
                await prepare(visitor, number)
            end = asyncio.get_running_loop().time() + self.scale.seconds
            while True:
                await step(visitor, number)
                self.rounds += 1
                if asyncio.get_running_loop().time() > end:
                    return

        await asyncio.gather(*map(offend, range(count or self.scale.offenders)))

    def clear(self) -> None:
        """The next offenders come from a new address, whose budgets are whole."""
        while self.offenders:
            self.offenders.pop().transport.abort()
        self.change_address()
        self.rounds, self.acts = 0, []

    def change_address(self) -> None:
        self.places = itertools.count((next(self.places) // PER_ADDRESS + 1) * PER_ADDRESS)
