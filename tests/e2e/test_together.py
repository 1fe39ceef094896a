"""Several real clients in one room, and the screen dialect in real terminals."""

import contextlib
import re
import socket
import threading
import unittest

from harness import WARREN, TestCase, process_status, run

# Three items, one in each direction, for three players.
BOARD = "# Crossroads\n5 9\n\no O 2 4\nI 2 1\nI 2 7\nI 0 4\n"


class RoomTestCase(TestCase):
    def setUp(self):
        super().setUp()
        self.write("games/cross.txt", BOARD)
        self.host = self.server("--games", self.folder / "games")

    def full_screen(self, *command, name="guest"):
        terminal = self.terminal()
        terminal.enter(" ".join(map(str, command)))
        terminal.shows("warren>")
        terminal.enter(f"name {name}")
        terminal.shows(f"You are {name}.")
        terminal.enter("screen")
        terminal.shows("choose a game")
        return terminal

    def open_room(self, mode="coop"):
        client = self.client(self.host).send(f"name ada\nhost cross {mode}\n")
        return client, re.search(r"Room (\w+)\.", client.until("Type 'start'"))[1]


class OneGame(RoomTestCase):
    def test_curses_telnet_and_netcat_finish_a_game_while_a_fourth_watches(self):
        curses = self.terminal()
        curses.start(WARREN, "connect", self.host.address, "--name", "ada")
        curses.shows("Play together")
        curses.press("Home", "Enter", "Enter", "Enter", "Enter")
        invitation = re.search(
            r"warren (connect \S+) --join (\w+)", curses.shows("Friends type", "Start the game")
        )
        code = invitation[2]

        telnet = self.full_screen("telnet", "127.0.0.1", self.host.port, name="bo")
        telnet.press("Home", "Enter", "Down", "Down", "Enter")
        telnet.enter(code.lower())
        telnet.shows("Waiting for ada")

        netcat = self.terminal()
        netcat.start("nc", "127.0.0.1", self.host.port)
        netcat.shows("warren>")
        netcat.enter("name cy")
        netcat.enter(f"join {code}")

        watcher = self.terminal()
        watcher.start(WARREN, *invitation[1].split(), "--watch", code, "--name", "di")
        curses.shows("1 ada (host) | 2 bo | 3 cy", "Watching: di")
        curses.press("Enter")
        for terminal in curses, telnet, netcat, watcher:
            terminal.shows("Items remaining: 3")

        telnet.type("tZoë 世界")
        telnet.shows("Say: Zoë 世界_")
        netcat.enter("/say 你好 all")
        telnet.shows("<cy> 你好 all", "Say: Zoë 世界_")
        telnet.press("Enter")
        for terminal in curses, netcat, watcher:
            terminal.shows("<bo> Zoë 世界")

        watcher.type("ddd")
        curses.press("Left", "Left", "Left")
        telnet.press("Right", "Right", "Right")
        curses.shows("* o  3  2 *", "Items remaining: 1")
        telnet.shows("* 1  3  o *")
        watcher.type("2")
        self.assertEqual(watcher.shows("following bo.").split("\n")[:10], telnet.screen().split("\n")[:10])
        netcat.enter("ww")
        for terminal in curses, telnet, netcat, watcher:
            terminal.shows("The team won the game.", "1st  cy")

    def test_one_person_alone_has_a_game(self):
        terminal = self.terminal()
        terminal.start(WARREN)
        terminal.shows("computer players")
        terminal.press("Home", "Enter", "Down", "Enter", "Enter")
        terminal.shows("Add a hard computer player")
        terminal.press("Down", "Down", "Enter", "Home", "Enter")
        terminal.shows("hardbot1 1 ")

    def test_a_watcher_who_never_reads_holds_up_nobody_and_costs_little(self):
        self.write("big/cross.txt", "200 200\n\no O 0 0\nI 0 2\n")
        self.host = self.server("--games", self.folder / "big")
        player, code = self.open_room()
        watcher = self.client(self.host).send(f"watch {code}\nsay here\n")
        player.until("here")
        before = int(process_status(self.host.process.pid, "RssAnon"))
        for _ in range(150):
            player.send("start\ndd\n").until("rematch")
        self.assert_growth_below(self.host, before, 5000)
        player.send("say over\n")
        watcher.until("> over")


class ScreenDialect(RoomTestCase):
    def play_and_leave(self, terminal):
        terminal.press("Enter")
        terminal.shows("Items remaining: 3", "par ")
        terminal.press("Left", "Left", "Left")
        terminal.shows("* o     $ *")
        self.assertRegex(terminal.screen("-e"), r"\x1b\[(\d+;)*33m\$")
        terminal.press("Escape")
        terminal.shows("Paused")
        terminal.press("End", "Enter")
        terminal.shows("Goodbye.")
        self.assertEqual((terminal.query("alternate_on"), terminal.query("cursor_flag")), ("0", "1"))

    def test_telnet(self):
        self.play_and_leave(self.full_screen("telnet", "127.0.0.1", self.host.port))

    def test_putty(self):
        self.play_and_leave(self.full_screen("plink", "-telnet", "-P", self.host.port, "127.0.0.1"))

    def test_raw_netcat(self):
        self.play_and_leave(self.full_screen("stty raw -echo; nc 127.0.0.1", self.host.port))

    def test_telnet_follows_a_resize_and_can_go_back_to_text(self):
        terminal = self.full_screen("telnet", "127.0.0.1", self.host.port)
        terminal.press("Enter")
        terminal.shows("*    $    *")
        terminal.resize(30, 7)
        terminal.when(
            lambda screen: "* $  o  $ *" in screen and "*    $    *" not in screen and "Score" in screen
        )
        terminal.resize(80, 24)
        terminal.type("q ")
        terminal.press("Home", "Enter", "End", "Enter")
        terminal.when(lambda screen: screen.rstrip().endswith("warren>"))
        terminal.enter("name echoed")
        terminal.shows("warren> name echoed\nYou are echoed.")

    def test_line_mode_netcat_is_told_the_way_back(self):
        terminal = self.full_screen("nc", "127.0.0.1", self.host.port)
        terminal.shows(f"stty raw -echo; nc 127.0.0.1 {self.host.port}")
        terminal.enter("text")
        terminal.when(lambda screen: screen.rstrip().endswith("warren>"))


class Relay:
    """Passes connections on to a port, and can cut them."""

    def __init__(self, port):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = "%s:%d" % self.listener.getsockname()
        self.port, self.sockets, self.is_open = port, [], True
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with contextlib.suppress(OSError):
            while near := self.listener.accept()[0]:
                if not self.is_open:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self.port))
                self.sockets += [far, near]
                for pair in (near, far), (far, near):
                    threading.Thread(target=self.pump, args=pair, daemon=True).start()

    @staticmethod
    def pump(source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)

    def close(self):
        for each in self.listener, *self.sockets:
            with each, contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def cut(self):
        """Only the client's side, so that the server is left with a stale connection."""
        self.is_open = False
        self.sockets[-1].shutdown(socket.SHUT_RDWR)


class ComingBack(RoomTestCase):
    def test_curses_reconnects_by_itself_and_applies_no_key_twice(self):
        host, code = self.open_room()
        relay = Relay(self.host.port)
        self.addCleanup(relay.close)
        terminal = self.terminal()
        terminal.start(WARREN, "connect", relay.address, "--join", code, "--name", "bo")
        host.until("bo takes seat 2.")
        host.send("start\n")
        for position in "* $  1o $ *", "* $  1 o$ *":
            terminal.shows("a left")
            terminal.type("d")
            terminal.shows(position)
            relay.cut()
            terminal.shows("Reconnecting")
            terminal.type("aaa")
            terminal.shows("attempt 3")
            relay.is_open = True
            host.until("bo is back.")
            terminal.shows("a left", position, "2 bo 0 playing")

    def test_a_token_works_from_another_kind_of_client(self):
        first = run("nc", "-N", "127.0.0.1", self.host.port, keys="play cross\naaa")
        token = re.search(r"^Room \w{5}\. To come back to it: resume (\w+)$", first.stdout, re.M)[1]
        second = run(WARREN, "connect", self.host.address, "--resume", token, keys="ddddddaaaww")
        self.assertTrue(second.stdout.startswith("Score: 1\nItems remaining: 2\n"), second.stdout)
        self.assertTrue(second.stdout.endswith("Final score: 3\n"), second.stdout)
        self.assert_fails(run(WARREN, "connect", self.host.address, "--resume", token), 2, "No seat is kept")
        self.assertNotIn(token, self.host.log.read_text())

    def test_only_one_way_in_at_a_time(self):
        self.assert_fails(
            run(WARREN, "connect", self.host.address, "--game", "x", "--join", "y"), 2, "excludes"
        )


if __name__ == "__main__":
    unittest.main()
