"""Publishing on a real server: from a file, and from the editor in each kind of terminal."""

import re
import unittest

from harness import DEMO, DEMO_WIN, WARREN, TestCase, run
from ways_in import ssh


class Publishing(TestCase):
    def start(self, *options):
        self.host = self.server("--allow-publishing", *options)
        self.key = re.search(r"login (\w+)", self.client(self.host).send("claim ann\nhelp\n").until("quit"))[
            1
        ]
        self.login = self.write("key.txt", self.key)
        return self.host

    def publish(self, path, name, *options):
        return run(WARREN, "publish", path, "--to", self.host.address, "--as", name, *options)

    def test_a_file_is_published_survives_a_kill_and_is_withdrawn(self):
        server = self.start("--web-port", 0)
        done = self.publish(DEMO, "Demo", "--login-file", self.login)
        self.assertEqual((done.returncode, done.stdout), (0, "by/ann/demo\n"), done.stderr)
        self.assertIn(f":{server.web_port}/?play=by/ann/demo", done.stderr)
        self.assertIn("ann (127.0.0.1) published by/ann/demo", server.log.read_text())
        server.kill()
        server.stop()

        server = self.server("--data", server.data)
        play = WARREN, "connect", server.address, "--game", "by/ann/demo"
        self.assertEqual(run(*play, keys=DEMO_WIN).stdout, run(WARREN, "play", DEMO, keys=DEMO_WIN).stdout)
        self.assertEqual(server.admin("unpublish", "by/ann/demo").stdout, "by/ann/demo is withdrawn.\n")
        self.assert_fails(run(*play), 2, "withdrawn")

    def test_refusals_name_their_cause(self):
        self.start()
        login = "--login-file", self.login
        self.assert_fails(self.publish(DEMO, "demo"), 2, "claimed name", "--login-file")
        self.assert_fails(self.publish(DEMO, "a/b", *login), 1, "letters a to z")
        self.assert_fails(
            self.publish(self.write("bad.txt", "1 3\n\no O 0 0\nI 0 9\n"), "x", *login), 2, "bad.txt:4"
        )
        shut = self.write("shut.txt", "1 3\n\no O 0 0\nE 0 1\nI 0 2\n")
        self.assert_fails(self.publish(shut, "x", *login), 1, "cannot be won")
        vast = self.write(
            "vast.txt", "200 200\n\no O 0 0\n" + "".join(f"I {n // 200} {n % 200}\n" for n in range(1, 20000))
        )
        self.assert_fails(self.publish(vast, "x", *login), 1, "at most 131072 bytes")
        self.host.stop()
        self.host = self.server("--data", self.host.data)
        self.assert_fails(self.publish(DEMO, "demo", *login), 1, "does not allow publishing")

    def test_one_draft_goes_from_curses_to_telnet_to_ssh(self):
        server = self.start("--ssh-port", 0)
        curses, telnet, secure = self.terminal(), self.terminal(), self.terminal()
        curses.start(WARREN, "connect", server.address, "--login-file", self.login)
        curses.choose("Make a level")
        curses.choose("A new game of orbs")
        curses.shows("place an item")
        curses.type("dd nThree ways\r")
        curses.shows("par 2", "Three ways", "saved")

        telnet.start("telnet", "127.0.0.1", server.port)
        telnet.shows("warren>")
        telnet.enter(f"login {self.key}")
        telnet.enter("drafts")
        code = re.search(r"Three ways .* (\w{10})", telnet.shows("Three ways"))[1]
        telnet.enter("screen")
        telnet.choose("Make a level")
        telnet.choose("My drafts")
        telnet.choose("Three ways")
        telnet.shows("par 2")
        curses.shows("another of your devices")
        telnet.press("Right", "Right", "Right", "Space")
        telnet.shows("par 3")

        secure.start(*ssh(server))
        secure.choose("Your name")
        secure.choose("Log in with a key")
        secure.enter(self.key)
        secure.shows("That name is yours")
        secure.press("Up", "Escape")
        secure.choose("Make a level")
        secure.choose("My drafts")
        secure.choose(code)
        secure.shows("par 3")
        secure.press("Escape")
        secure.shows("Back to drawing")
        secure.press("Down", "Enter")
        secure.shows("Publish as by/ann/NAME: three-ways")
        secure.press("Enter")
        secure.shows("Published as by/ann/three-ways")
        self.assertIn("won", run(*ssh(server), "play", "by/ann/three-ways", keys="ddd").stdout)


if __name__ == "__main__":
    unittest.main()
