"""Running a server: its options' three sources, reloading, the password, and metrics."""

import http.client
import os
import re
import resource
import select
import signal
import socket
import unittest
from unittest import mock

from harness import DEMO, DEMO_WIN, PATIENCE, WARREN, WARREN_SERVER, Client, TestCase, run, wait_for

SHORT, LONG = "1 2\n\nA B 0 0\nI 0 1\n", "1 4\n\nA B 0 0\nI 0 3\n"


class Options(TestCase):
    def greeting(self, *options, **variables):
        with mock.patch.dict(os.environ, {name: str(value) for name, value in variables.items()}):
            return self.client(self.server(*options)).until("warren> ")

    def test_the_command_line_wins_over_a_variable_and_that_over_the_file(self):
        notices = {
            source: self.write(f"from {source}", f"Said by the {source}.")
            for source in ("file", "variable", "flag")
        }
        config = self.write(
            "conf", f"\ufeff# A comment\r\n\r\nsync = yes # why\r\n motd-file = {notices['file']}  # too\r\n"
        )
        self.assertIn("by the file.", self.greeting("--config", config))
        self.assertIn("by the file.", self.greeting(WARREN_CONFIG=config, WARREN_MOTD_FILE=""))
        self.assertIn(
            "by the variable.", self.greeting("--config", config, WARREN_MOTD_FILE=notices["variable"])
        )
        self.assertIn(
            "by the flag.",
            self.greeting("--motd-file", notices["flag"], WARREN_MOTD_FILE=notices["variable"]),
        )

    def test_a_bad_option_names_its_place(self):
        for text, words in {
            "\nport = many": ["conf:2: ", "--port"],
            "prot = 1": ["conf:1: ", "no option 'prot'", "max-players"],
            "backup = file": ["conf:1: ", "no option 'backup'"],
            "sync": ["conf:1: ", "NAME = VALUE"],
            'motd-file = "a" password-file = b': ["conf:1: ", "NAME = VALUE"],
            'data = "a b': ["conf:1: ", "NAME = VALUE"],
            'password-file = ""': ["conf:1: ", "NAME = VALUE"],
            "password-file = # later": ["conf:1: ", "NAME = VALUE"],
            "pasword-file = a": ["conf:1: ", "no option 'pasword-file'"],
            "sync = perhaps": ["conf:1: ", "--sync"],
            "idle-minutes = nan": ["conf:1: ", "not a number"],
            "public-address = a:b": ["conf:1: ", "port"],
        }.items():
            self.assert_fails(run(WARREN_SERVER, "--config", self.write("conf", text)), 2, *words)
        self.assert_fails(
            run(WARREN_SERVER, "--config", self.folder / "none"), 2, "cannot read", "No such file"
        )
        self.assert_fails(
            run(WARREN_SERVER, env={**os.environ, "WARREN_MAX_ROOMS": "0"}), 2, "WARREN_MAX_ROOMS: "
        )
        self.assert_fails(
            run(WARREN_SERVER, "--password-file", self.write("empty", "\n")), 2, "empty must start"
        )
        self.assert_fails(run(WARREN_SERVER, "--motd-file", self.write("long", "x\n" * 11)), 2, "long:11: ")

    def test_a_password_is_never_dropped_in_silence(self):
        self.assert_fails(run(WARREN_SERVER, "--password-file", ""), 2, "--password-file", "empty")
        self.assert_fails(
            run(WARREN_SERVER, env={**os.environ, "WARREN_PASSWORD": "x"}), 2, "WARREN_PASSWORD_FILE"
        )
        for options, words in ([], "no password"), (["--password-file", self.write("pw", "x")], "a password"):
            server = self.server(*options)
            wait_for(lambda: f"with {words}" in server.log.read_text(), server.log.read_text)

    def test_a_message_of_the_day_stays_text(self):
        greeting = self.greeting("--motd-file", self.write("motd", "\nOne\x1b[2J\n\n\nTwo {} é\n"))
        self.assertIn(".\r\nOne?[2J\r\n\r\nTwo {} é\r\nType", greeting)

    def test_log_levels(self):
        for level, expected in ("debug", {"debug", "info"}), ("info", {"info"}), ("warn", set()):
            server = self.server("--log-level", level)
            self.client(server).until("warren> ")
            self.assertEqual(set(re.findall(r"^\S+ \S+ (\w+): ", server.log.read_text(), re.M)), expected)

    def test_the_limits_on_idleness_and_rooms(self):
        self.assertIn("idle in the lobby", self.client(self.server("--idle-minutes", 0.001)).to_end())
        server = self.server("--max-rooms", 1)
        self.client(server).send("play demo_game1\n").until("Enter input: ")
        self.client(server).send("play demo_game1\n").until("no room free")


class Reloading(TestCase):
    def reload(self, server, outcome):
        before = server.log.read_text().count(outcome)
        server.process.send_signal(signal.SIGHUP)
        wait_for(lambda: server.log.read_text().count(outcome) > before, server.log.read_text)

    def test_sighup_reads_the_files_again_and_leaves_games_in_progress_alone(self):
        self.write("games/edited.txt", LONG)
        gone, motd = self.write("games/gone.txt", LONG), self.write("motd", "Monday")
        server = self.server("--games", self.folder / "games", "--motd-file", motd)
        players = [self.client(server).send(f"play {game}\nd") for game in ("edited", "gone")]
        for player in players:
            player.until("* A $*")
        gone.unlink()
        self.write("games/edited.txt", SHORT)
        self.write("games/new.txt", SHORT)
        motd.write_text("Tuesday")
        self.reload(server, "reloaded: serving 2 games")

        output = self.client(server).send("games\nplay edited\n").until("*A$*")
        self.assertRegex(output, r"(?s)Tuesday.* new ")
        self.assertNotIn("gone", output)
        for player in players:
            self.assertIn("*  A$*", player.send("dd").until("You have won."))

        (self.folder / "games").rename(self.folder / "moved")
        self.reload(server, "error: nothing was reloaded: cannot read the folder")
        self.client(server).send("play new\nd").until("You have won.")

    def test_in_a_terminal_it_reloads_but_stops_when_that_is_closed(self):
        terminal = self.terminal()
        terminal.start(WARREN_SERVER, "--port", 0)
        port = int(re.search(r"listening on \S+:(\d+)", terminal.shows("serving"))[1])
        player = Client(port, "127.0.0.1")
        self.addCleanup(player.socket.close)
        player.until("warren> ")
        os.kill(terminal.program(), signal.SIGHUP)
        terminal.shows("reloaded")
        process = os.pidfd_open(terminal.program())
        self.addCleanup(os.close, process)
        terminal.close()
        self.assertIn("shutting down", player.to_end())
        self.assertTrue(select.select([process], [], [], PATIENCE)[0])


class Password(TestCase):
    def setUp(self):
        super().setUp()
        self.file = self.write("password", "open sésame\r\n")
        self.options = ["--password-file", self.file, "--log-level", "debug", "--data", self.folder / "data"]
        self.host = self.server(*self.options)

    def test_netcat(self):
        netcat = ["nc", "-N", "127.0.0.1", self.host.port]
        self.assertIn("You won", run(*netcat, keys=f"open sésame\nplay demo_game1\n{DEMO_WIN}").stdout)
        self.assertTrue(run(*netcat, keys="games\n").stdout.endswith("Password: \nWrong password.\n"))
        self.assertNotIn("sésame", self.host.log.read_text())

    def test_telnet_and_its_full_screen(self):
        terminal = self.terminal()
        terminal.start("telnet", "127.0.0.1", self.host.port)
        terminal.shows("Password:")
        terminal.enter("open sésame")
        terminal.shows("warren>")
        terminal.enter("screen")
        terminal.shows("choose a game")

    def test_the_print_client(self):
        connect = [WARREN, "connect", self.host.address, "--game", "demo_game1"]
        played = run(*connect, "--password-file", self.file, keys=DEMO_WIN)
        self.assertEqual(played.stdout, run(WARREN, "play", DEMO, keys=DEMO_WIN).stdout)
        self.assert_fails(run(*connect), 1, "password is needed", "--password-file")
        self.assert_fails(run(*connect, "--password-file", self.write("wrong", "no")), 1, "Wrong password.")
        code = re.search(r"replay (\w+)", played.stderr)[1]
        save = [WARREN, "save", code, self.folder / "run", "--from", self.host.address]
        self.assertEqual(run(*save, "--password-file", self.file).returncode, 0)

    def test_curses_asks_without_echo_and_gives_it_again_on_reconnecting(self):
        terminal = self.terminal()
        terminal.start(WARREN, "connect", self.host.address, "--game", "demo_game1")
        terminal.shows("Password for")
        terminal.enter("open sésame")
        before = terminal.shows("par 3", "Esc menu")
        self.host.stop()
        terminal.shows("Reconnecting")
        self.server(*self.options, "--port", self.host.port)
        terminal.when(lambda screen: screen == before)
        terminal.press("C-c")
        self.assertNotIn("sésame", terminal.shows("Password for", "shell>"))

    def test_curses_stops_trying_a_password_that_has_changed(self):
        terminal = self.terminal(width=200)
        terminal.start(
            WARREN, "connect", self.host.address, "--game", "demo_game1", "--password-file", self.file
        )
        terminal.shows("par 3")
        self.host.stop()
        self.file.write_text("another")
        again = self.server(*self.options, "--port", self.host.port)
        terminal.shows("Wrong password. To come back: ")
        self.assertEqual(again.log.read_text().count("connected"), 1)

    def test_ctrl_c_at_the_prompt_gives_up_and_puts_the_echo_back(self):
        terminal = self.terminal()
        terminal.start(
            "sh", "-c", f"trap : INT; {WARREN} connect {self.host.address}; echo status $?; stty -a"
        )
        terminal.shows("Password for")
        terminal.press("C-c")
        terminal.shows("status 130", " echo echoe")


class Metrics(TestCase):
    def setUp(self):
        super().setUp()
        self.host = self.server("--metrics-port", 0, "--bind", "0.0.0.0", "--max-players", 1)
        self.port = int(
            re.fullmatch(r"metrics on 127\.0\.0\.1:(\d+)\n", self.host.process.stdout.readline())[1]
        )

    def fetch(self, path, method="GET"):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        self.addCleanup(connection.close)
        connection.request(method, path)
        response = connection.getresponse()
        return response.status, response.read().decode()

    def test_they_count_what_happened(self):
        self.client(self.host).send("play demo_game1\nwaaw").until("Moves remaining: 18")
        self.client(self.host).until("is full")
        text = self.fetch("/metrics")[1]
        self.assertIn("\nwarren_events_total 4\n", text)
        values = dict(re.findall(r"^# HELP (\w+) .+\n# TYPE \1 (?:counter|gauge)\n\1 (\S+)$", text, re.M))
        # The histogram has a test of its own.
        others = [line for line in text.splitlines() if "warren_loop_pass_seconds" not in line]
        self.assertEqual(len(values) * 3, len(others))
        for name, value in (
            ("connections", 1),
            ("connections_refused_total", 1),
            ("rooms", 1),
            ("received_bytes_total", 20),
        ):
            self.assertEqual(float(values[f"warren_{name}"]), value, name)
        self.assertGreater(float(values["warren_sent_bytes_total"]), 3000)

    def test_health_follows_the_store(self):
        self.assertEqual(self.fetch("/health"), (200, "ok\n"))
        resource.prlimit(self.host.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        player = self.client(self.host).send("play demo_game1\n")
        player.until("cannot save")
        self.assertEqual(self.fetch("/health")[0], 503)
        self.assertIn("\nwarren_saving_fails 1\n", self.fetch("/metrics")[1])
        resource.prlimit(self.host.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        player.until("Enter input: ")
        self.assertEqual(self.fetch("/health?again", "HEAD"), (200, ""))

    def test_other_requests_are_refused_and_silent_ones_keep_nobody_out(self):
        silent = [Client(self.port, "127.0.0.1") for _ in range(30)]
        for client in silent:
            self.addCleanup(client.socket.close)
        self.assertEqual(self.fetch("/")[0], 404)
        self.assertEqual(self.fetch("/health", "DELETE")[0], 405)
        self.assertIn(" 400 ", silent[-1].send("play demo\r\n\r\n").to_end())
        self.assertEqual(silent[0].to_end(), "")

    def test_a_port_in_use_names_its_option(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            done = run(WARREN_SERVER, "--port", 0, "--metrics-port", taken.getsockname()[1])
        self.assert_fails(done, 1, "in use", "--metrics-port")


if __name__ == "__main__":
    unittest.main()
