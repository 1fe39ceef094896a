"""Pastes, odd keys, passwords and farewells, with the real clients in tmux."""

import re
import shlex
import socket
import unittest

from harness import DEMO, WARREN, TestCase, wait_for


class Typing(TestCase):
    def paste(self, terminal, text):
        """As a terminal does it: in brackets only if the program has asked for them."""
        terminal.tmux("set-buffer", text, ";", "paste-buffer", "-p")

    def record(self, terminal):
        """Returns a function that gives the bytes sent to the terminal since."""
        path = self.write("recording", "")
        terminal.tmux("pipe-pane", f"cat > {shlex.quote(str(path))}")
        return path.read_bytes

    def telnet(self, server):
        terminal = self.terminal()
        terminal.start("telnet", "127.0.0.1", server.port)
        terminal.shows("warren>")
        return terminal

    def room(self, server):
        host = self.client(server).send("name ada\nhost meadow coop\n")
        return host, re.search(r"Room (\w+)\.", host.until("Type 'start'"))[1]

    def slip_and_keep_the_seat(self, terminal, host):
        terminal.shows("Waiting for ada")
        host.send("start\n")
        terminal.shows("Items remaining")
        self.paste(terminal, "qy")
        terminal.shows("Pasted text is not played")
        terminal.type("t")
        self.paste(terminal, "hello all\nquick question")
        terminal.press("M-BSpace")
        terminal.shows("Say: hello all quick question_", "Backspace erases")
        terminal.press("Enter")
        host.until("> hello all quick question\n")
        terminal.type("q")
        terminal.shows("give up your seat?")
        terminal.type("n")
        terminal.shows("You are in seat 2.")

    def assert_resumes(self, server, terminal):
        token = wait_for(lambda: re.search(r"resume (\w{20})", terminal.screen("-J")), terminal.screen)[1]
        self.client(server).send(f"resume {token}\n").until("Items remaining")

    def test_the_client_and_ctrl_c(self):
        server = self.server()
        host, code = self.room(server)
        terminal = self.terminal()
        terminal.start(WARREN, "connect", server.address, "--join", code)
        self.slip_and_keep_the_seat(terminal, host)
        terminal.press("C-c")
        self.assert_resumes(server, terminal)

    def test_telnet_and_a_server_that_stops(self):
        server = self.server("--data", self.folder / "data")
        host, code = self.room(server)
        terminal = self.telnet(server)
        terminal.enter(f"join {code}")
        terminal.enter("screen")
        terminal.shows("> More...")
        self.slip_and_keep_the_seat(terminal, host)
        host.socket.close()
        server.stop()
        self.assert_resumes(self.server("--data", self.folder / "data"), terminal)

    def test_the_client_switches_pastes_off_whenever_it_lets_go(self):
        terminal = self.terminal()
        terminal.enter("bind 'set enable-bracketed-paste off'; echo ready $?")
        terminal.shows("ready 0")
        sent = self.record(terminal)

        def switched(modes):
            wait_for(lambda: b"".join(re.findall(rb"\x1b\[\?2004(.)", sent())) == modes, sent)

        terminal.start(WARREN, "play", DEMO)
        switched(b"h")
        terminal.press("C-z")
        terminal.shows("Stopped")
        switched(b"hl")
        terminal.enter("fg")
        switched(b"hlh")
        terminal.press("C-c")
        switched(b"hlhl")
        terminal.start(WARREN)
        terminal.shows("choose a game")
        terminal.type("q")
        switched(b"hlhlhl")

    def test_ctrl_l_redraws_and_neither_it_nor_tab_chooses(self):
        terminal = self.terminal()
        terminal.start(WARREN)
        before = terminal.shows("choose a game", "Esc or q quit")  # Its first and last rows.
        with open(terminal.query("pane_tty"), "w") as tty:
            tty.write("\x1b[Hscribble")
        terminal.shows("scribble")
        terminal.press("C-l")
        terminal.when(lambda screen: screen == before)
        terminal.press("Tab")
        terminal.shows("choose a game", "Tab does nothing")

    def test_the_client_shows_any_text_whole_in_any_locale_and_white_on_black(self):
        server = self.server()
        host, code = self.room(server)
        host.send("bot\n").until("easybot1")
        terminal = self.terminal()
        sent = self.record(terminal)
        terminal.start("env", "LC_ALL=C", WARREN, "connect", server.address, "--join", code)
        terminal.shows("Waiting for ada")
        self.assertRegex(terminal.screen("-e"), r"37m\x1b\[40m3")
        host.send("say привет café\n")
        terminal.shows("<ada> привет café")
        # Each symbol is completed when its first half is on screen already.
        terminal.type("t")
        for first, second in ("🇫", "🇷"), ("👩", "\u200d🚀"):
            terminal.type(first)
            wait_for(lambda: first.encode() in sent(), sent)
            terminal.type(second)
            wait_for(lambda: (first + second).encode() in sent(), sent)

    def test_a_client_that_is_dropped_says_how_to_come_back(self):
        server = self.server()
        terminal = self.terminal(width=200)
        terminal.start(WARREN, "connect", server.address, "--game", "meadow")
        terminal.shows("Items remaining")
        terminal.press("Escape")
        self.assert_resumes(server, terminal)
        terminal.shows(f"another connection. To come back: warren connect {server.address} --resume ")

    def test_an_unusable_terminal_is_refused_before_connecting(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            terminal = self.terminal(width=200)
            address = f"127.0.0.1:{listener.getsockname()[1]}"
            terminal.start("env", "TERM=dumb", WARREN, "connect", address, "--join", "AAAAA")
            terminal.shows("cannot show a full screen")
            listener.setblocking(False)
            self.assertRaises(BlockingIOError, listener.accept)

    def test_telnets_synch_swallows_nothing(self):
        terminal = self.telnet(self.server())
        terminal.press("C-]")
        terminal.shows("telnet>")
        terminal.enter("send synch")
        terminal.enter("name al")
        terminal.shows("You are al.")

    def test_no_telnet_leaves_the_password_on_screen(self):
        server = self.server("--password-file", self.write("password", "sesame\n"))
        for command in ["telnet", "127.0.0.1", server.port], [
            "plink",
            "-telnet",
            "-P",
            server.port,
            "127.0.0.1",
        ]:
            terminal = self.terminal()
            terminal.start(*command)
            terminal.shows("Password:")
            terminal.enter("sesame")
            self.assertNotIn("sesame", terminal.shows("Password:\nWarren", "warren>"))
            terminal.enter("name al" + command[0])
            terminal.shows("warren> name al", "You are al")


if __name__ == "__main__":
    unittest.main()
