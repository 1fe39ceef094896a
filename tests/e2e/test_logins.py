"""What the client remembers, and how a script logs in."""

import os
import pwd
import re
import unittest

from harness import DEMO, DEMO_WIN, DEMO_WIN_ON_SCREEN, WARREN, TestCase, run


class LoginTestCase(TestCase):
    def setUp(self):
        super().setUp()
        self.host = self.server()
        self.logins = self.folder / "state/warren/logins"

    def claim(self, name):
        return re.search(
            r"The name.*login (\w+)", self.client(self.host).send(f"claim {name}\n").until("Keep that")
        )


class FullScreen(LoginTestCase):
    def visit(self, *options, server=None):
        terminal = self.terminal()
        terminal.start(WARREN, "connect", (server or self.host).address, *options)
        return terminal

    def log_in(self, terminal, secret):
        terminal.choose("Your name")
        terminal.choose("Log in")
        terminal.enter(secret)

    def test_a_name_is_remembered_for_its_server_alone(self):
        first = self.visit("--name", "Zoë")
        first.shows("choose a game, Zoë")
        self.visit().shows("choose a game, guest", "Someone here is already called 'Zoë'")
        first.type("q")
        first.shows("shell>")
        self.visit().shows("choose a game, Zoë")
        self.visit(server=self.server()).shows("choose a game, guest")
        self.assertIn("You are guest", run(WARREN, "connect", self.host.address, keys="name\n").stdout)

    def test_a_linked_device_logs_in_by_itself_until_it_logs_out(self):
        laptop = self.client(self.host).send("claim ada\nlink\n")
        laptop.until("within 10 minutes: login ")
        phone = self.visit()
        self.log_in(phone, "login " + laptop.until("\n").strip())
        phone.shows("You are ada.")
        self.assertEqual(self.logins.stat().st_mode & 0o777, 0o600)
        key = re.fullmatch(rf"{self.host.address} ada (\w{{20}})\n", self.logins.read_text())[1]
        self.assertNotIn(key, self.host.log.read_text())

        again = self.visit()
        again.choose("Your name and devices")
        again.choose("My devices")
        again.shows("> 1  made", "(this one)")
        again.press("Escape")
        again.choose("Log out")
        again.shows("Log out?")
        again.type("y")
        again.shows("You are guest")
        self.assertNotIn(key, self.logins.read_text())
        self.visit().shows("choose a game, guest")

    def test_a_key_is_not_lost_to_another_name_or_to_a_server_that_does_not_know_it(self):
        line = f"{self.host.address} ada {self.claim('ada')[1]}\n"
        self.write(self.logins, f"{line}{self.host.address} cy {'A' * 20}\n")
        self.visit().shows("choose a game, cy", "no longer works here")
        self.visit("--name", "bo").shows("choose a game, bo")
        self.visit("--name", "ADA").shows("choose a game, ada")
        self.assertEqual(self.logins.read_text(), f"{self.host.address} cy {'A' * 20}\n{line}")

    def test_a_server_with_a_password_takes_no_key_for_a_guess(self):
        password = self.write("password", "sesame\n")
        self.host = self.server("--password-file", password, "--metrics-port", 0)
        claimed = self.client(self.host).send("sesame\nclaim ada\n").until("Keep that")
        self.write(self.logins, f"{self.host.address} ada {re.search(r'login ([A-Z0-9]+)', claimed)[1]}\n")
        self.visit("--password-file", password).shows("choose a game, ada")
        port = self.host.process.stdout.readline().rsplit(":", 1)[1].strip()
        metrics = run("nc", "127.0.0.1", port, keys="GET /metrics HTTP/1.1\r\n\r\n").stdout
        self.assertIn("warren_wrong_passwords_total 0\n", metrics)

    def test_a_key_that_cannot_be_kept_is_printed(self):
        self.write("state/warren", "")
        terminal = self.visit("--name", "ada")
        terminal.choose("Your name")
        terminal.choose("Claim my name")
        key = re.search(r"login (\w+)", terminal.shows("The name ada is yours"))[1]
        terminal.press("C-c")
        terminal.when(
            lambda screen: "cannot remember your name" in screen and key in screen.replace("\n", "")
        )


class Scripts(LoginTestCase):
    def connect(self, content, *options, keys="name\n"):
        (self.folder / "key").write_bytes(content)
        return run(
            WARREN, "connect", self.host.address, "--login-file", self.folder / "key", *options, keys=keys
        )

    def test_a_login_file_reads_as_people_save_it(self):
        line, key = self.claim("ada").group(0, 1)
        for content in (
            key.encode(),
            f"\n  {key.lower()} \r\n".encode("utf-8-sig"),
            f"login {key}\r\n".encode("utf-16"),
            f"# My key\n{line.replace('login ', 'login' + chr(10))}\nKeep that key safe\n".encode(),
        ):
            self.assertIn("You are ada.", self.connect(content).stdout)
        played = self.connect(key.encode(), "--game", "demo_game1", keys=DEMO_WIN)
        self.assertEqual(played.stdout, run(WARREN, "play", DEMO, keys=DEMO_WIN).stdout)
        self.client(self.host).send("top demo_game1\n").until("1st   ada")
        self.assertFalse(self.logins.exists())

    def test_a_wrong_key_plays_nothing(self):
        self.assert_fails(self.connect(b"A" * 20, "--game", "demo_game1", keys=DEMO_WIN), 1, "No such key")
        self.assert_fails(self.connect(b"\n"), 2, "holds no key")
        self.client(self.host).send("runs\n").until("No run has been finished")


class Local(TestCase):
    def test_the_name_is_the_login_name_unless_one_is_given(self):
        without = {name: value for name, value in os.environ.items() if name != "USER"}
        for environment, options, name in (
            ({**without, "USER": "zoë"}, (), "zoë"),
            (without, (), pwd.getpwuid(os.getuid()).pw_name[:16]),
            ({**without, "USER": "guest5"}, (), "guest1"),
            ({**without, "USER": "zoë"}, ("--name", "世界"), "世界"),
        ):
            self.assertIn(f"Welcome, {name}.", run(WARREN, *options, env=environment).stdout)
        self.assert_fails(run(WARREN, "play", DEMO, "--name", "two words"), 2, "one word")
        self.assertIn("That needs a server", run(WARREN, keys="claim\n").stdout)

    def test_a_win_is_listed_under_the_given_name(self):
        terminal = self.terminal()
        terminal.start(WARREN, "play", DEMO, "--name", "ada")
        terminal.shows("par 3")
        terminal.type(DEMO_WIN_ON_SCREEN)
        run_code = re.search(r"replay (\w+)", terminal.shows("That is 1st of 1."))[1]
        run(WARREN, "save", run_code, self.folder / "run")
        self.assertIn("player 1 ada\n", (self.folder / "run").read_text())


if __name__ == "__main__":
    unittest.main()
