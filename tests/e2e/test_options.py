"""An option means what was typed, or is refused; and no slip leaves a server open."""

import contextlib
import os
import socket
import unittest
from unittest import mock

from harness import DEMO, DEMO_WIN, WARREN, WARREN_SERVER, TestCase, run


def variables(**values):
    return mock.patch.dict(os.environ, {name: str(value) for name, value in values.items()})


class Refusing(TestCase):
    def assert_refused(self, *options, words, **values):
        # With no games, a server that wrongly got past its options still ends.
        with self.subTest(options=options, **values), variables(**values):
            self.assert_fails(run(WARREN_SERVER, "--games", self.folder / "none", *options), 2, *words)


class Numbers(Refusing):
    def test_a_leading_zero_is_not_octal(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = taken.getsockname()[1]
            self.assert_fails(run(WARREN_SERVER, "--port", f"0{port}"), 1, f":{port}: ", "in use")
        with variables(WARREN_MAX_PLAYERS="09", WARREN_KEEP_DAYS="08"):
            server = self.server("--config", self.write("conf", "max-per-address = 019\nmax-rooms = +08"))
        for _ in range(9):
            self.client(server).until("warren> ")
        self.assertRegex(self.client(server).to_end(), r"is full.*\b9\b")

    def test_what_is_not_decimal_or_does_not_fit_is_refused(self):
        for name in "port", "metrics-port", "max-players", "max-per-address", "max-rooms", "max-data-mb":
            for value in "0x10", "-1", "4294967297", "1.5":
                self.assert_refused(f"--{name}={value}", words=[f"--{name}", f"'{value}' is not a decimal"])
        for name in "keep-days", "idle-minutes":
            for value in "0x10", "-1":
                self.assert_refused(f"--{name}={value}", words=[f"--{name}", f"'{value}' is not a number"])
        self.assert_fails(run(WARREN, "solve", DEMO, "--time-limit=0x10"), 2, "seconds")
        self.assert_fails(run(WARREN, "connect", "127.0.0.1", "0x10"), 2, "port")


class Paths(Refusing):
    def setUp(self):
        super().setUp()
        self.home = self.folder / "home"
        self.home.mkdir()
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        stack.enter_context(variables(HOME=self.home))
        stack.callback(os.chdir, os.getcwd())
        os.chdir(self.folder)

    def test_a_tilde_is_the_home_folder_everywhere(self):
        self.write("home/games/tiny.txt", "1 2\n\nA B 0 0\nI 0 1\n")
        self.write("home/motd", "At home")
        self.write("home/pw", "sesame")
        self.write("home/conf", "motd-file = '~/motd'\npassword-file = ~/pw\n")
        with variables(WARREN_GAMES="~/games"):
            server = self.server("--config=~/conf", "--data", "~/data")
        lobby = run(WARREN, "connect", server.address, "--password-file=~/pw", keys="games\n")
        self.assertRegex(lobby.stdout, "(?s)At home.*tiny")
        run(WARREN_SERVER, "--config", self.write("other", "data = ~/data"), "--backup=~/copy.db")
        run(WARREN, "generate", "portals", "--seed", 1, "--difficulty", "easy", "--out=~/made")
        for name in "data/warren.db", "copy.db", "made/game.txt":
            self.assertTrue((self.home / name).is_file(), name)
        self.assertFalse((self.folder / "~").exists())

    def test_a_home_that_cannot_be_found(self):
        self.assert_refused("--data=~/x", HOME="", words=["'~/x'", "HOME is not set"])
        self.assert_refused("--data=~no-such-user/x", words=["no user 'no-such-user'"])

    def test_games_saved_in_a_folder_called_tilde_are_still_found(self):
        before = self.server("--data", "./~/x")
        self.client(before).send(f"play demo_game1\n{DEMO_WIN}").until("You won")
        before.stop()
        after = self.server("--data", "~/x")
        self.assertIn("demo_game1", self.client(after).send("runs\nquit\n").to_end())
        self.assertIn(f"move that folder to {self.home}/x", after.log.read_text())

    def test_an_empty_name_does_not_turn_an_option_off(self):
        for flag in "--config", "--backup":
            self.assert_refused(flag, "", words=[flag, "empty"])

    def test_an_option_without_its_value_does_not_swallow_the_next(self):
        for flag in "--data", "--data=", "--public-address", "--metrics-bind":
            self.assert_refused(flag, "--password-file=pw", words=[flag.rstrip("="), "value is missing"])

    def test_what_is_taken_but_may_not_be_meant_is_warned_of(self):
        server = self.server("--config", self.write("conf", "sync = no\nsync = yes"), "--data", "$HOME/x")
        self.assertRegex(server.log.read_text(), r"(?s)conf:2: this replaces the sync of line 1.*only ~ is")
        self.assertIn(
            "empty sets no option", self.server("--config", self.write("empty", "")).log.read_text()
        )


class Environment(Refusing):
    def test_a_near_miss_is_refused(self):
        for typed, meant in {
            "WARREN_PASWORD_FILE": "WARREN_PASSWORD_FILE",
            "WARREN_PASSWORDFILE": "WARREN_PASSWORD_FILE",
            "WARREN_password_file": "WARREN_PASSWORD_FILE",
            "WARREN_CONFG": "WARREN_CONFIG",
            "WARREN_BNID": "WARREN_BIND",
            "WARREN_MAX_PLAYER": "WARREN_MAX_PLAYERS",
        }.items():
            self.assert_refused(words=[typed, f"Spell it {meant}"], **{typed: "x"})

    def test_what_looks_like_a_password_is_refused_if_there_is_none(self):
        for name in (
            "WARREN_PASS WARREN_PASSWD WARREN_PW_FILE WARREN_PASSWORD_PATH WARREN_SERVER_PASSWORD WARREN_SECRET "
            "WARREN_PSASWORD WARREN_CONFIG_FILE WAREN_PASSWORD_FILE warren_password_file"
        ).split():
            self.assert_refused(words=[name, "no password"], **{name: "x"})

    def test_an_empty_variable_or_a_blank_file_is_refused(self):
        for name in "WARREN_PASSWORD_FILE", "WARREN_CONFIG":
            self.assert_refused(words=[f"{name} is empty"], **{name: ""})
        for text in "", " \t\r\n\n", "\ufeff\u00a0\n":
            self.assert_refused(
                words=["must start with a password"], WARREN_PASSWORD_FILE=self.write("pw", text)
            )

    def test_with_a_password_from_elsewhere_they_are_harmless(self):
        with variables(WARREN_PASSWORD_FILE="", WARREN_PASSWORD_HINT="a seed"):
            server = self.server("--password-file", self.write("pw", "sesame"))
        self.client(server).until("Password: ")
        self.assertIn("warning: WARREN_PASSWORD_HINT is not read", server.log.read_text())
        self.assertNotIn("a seed", server.log.read_text())

    def test_another_is_warned_of_unless_a_script_or_a_container_platform_set_it(self):
        link = "tcp://127.0.0.1:7420"
        with variables(
            WARREN_COLOUR="red",
            WARREN_UNITY="ON",
            WARREN_WERROR="ON",
            WARREN_SERVICE_HOST="127.0.0.1",
            WARREN_SERVICE_PORT_GAME=7420,
            WARREN_PORT=link,
            WARREN_METRICS_PORT=link,
            WARREN_PORT_7420_TCP=link,
            WARREN_PORT_7420_TCP_PROTO="tcp",
        ):
            server = self.server()
        self.client(server).until("warren> ")
        self.assertEqual(
            [line for line in server.log.read_text().splitlines() if "WARREN_" in line],
            ["warren-server: warning: WARREN_COLOUR is not read, as there is no such variable."],
        )


class Printing(TestCase):
    def test_the_flag_also_works_before_the_sub_command(self):
        terminal = self.terminal(height=40)
        terminal.start(WARREN, "--print", "play", DEMO)
        terminal.shows("Enter input:")


if __name__ == "__main__":
    unittest.main()
