"""A browser with everything else: the other clients, and a real nginx in front of it."""

import re
import shlex
import shutil
import socket
import unittest

from browser import PHONE, Browser
from harness import ROOT, WARREN, TestCase, run, wait_for
from ways_in import WebSocket, free_port, new_key, ssh

SQUARE = "# Square\n4 5\n\no O 0 0\nI 0 4\nI 1 2\nI 1 3\nI 2 1\nI 3 0\n"
NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log access.log;
    {temporary}
    server {{
        listen 127.0.0.1:{plain};
        listen 127.0.0.1:{secure} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {location}
    }}
}}
"""


class EveryWayIn(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.phone = Browser("--ignore-certificate-errors")
        cls.addClassCleanup(cls.phone.close)
        cls.phone.become(PHONE)

    def setUp(self):
        super().setUp()
        self.options = (
            "--games",
            self.write("games/square.txt", SQUARE).parent,
            "--data",
            self.folder / "data",
        )

    def tearDown(self):
        self.phone.open("about:blank")
        self.assertEqual(self.phone.errors(), [])

    def host_versus(self):
        for label in "Play together", "Host a room", "versus", "Square":
            self.phone.tap(label)
        return self.phone.shows("Start the game")

    def in_terminal(self, *command):
        terminal = self.terminal()
        terminal.start(*command)
        return terminal

    def test_a_phone_ssh_curses_and_netcat_finish_a_game_through_a_kill(self):
        phone, server = self.phone, self.server(*self.options, "--web-port", 0, "--ssh-port", 0)
        phone.open(f"http://127.0.0.1:{server.web_port}/")
        code = re.search(r"\?join=(\w+)", self.host_versus())[1]
        by_ssh = self.in_terminal(*ssh(server, "bo", new_key(self.folder / "key"), "-t"), "join", code)
        phone.shows("bo")
        by_ssh.shows("Waiting for")
        curses = self.in_terminal(WARREN, "connect", server.address, "--name", "cy", "--join", code)
        curses.shows("Waiting for")
        netcat = self.in_terminal("nc", "127.0.0.1", server.port)
        netcat.enter("name di")
        netcat.enter(f"join {code}")
        token = re.search(r"resume (\w+)", netcat.shows("Waiting for"))[1]
        phone.tap("Start the game")

        def board(*rows):
            netcat.shows("\n".join(f"*{row}*" for row in rows))

        netcat.shows("Go!")
        netcat.enter("d")
        curses.type("s")
        by_ssh.type("s")
        board("1  o$", " 2$$ ", "3$   ", "$    ")
        phone.swipe("right")
        board(" 1 o$", " 2$$ ", "3$   ", "$    ")

        server.kill()
        server.stop()
        ports = "--port", server.port, "--web-port", server.web_port, "--ssh-port", server.ssh_port
        by_ssh.shows("shell>")
        server = self.server(*self.options, *ports)
        # The page and curses come back by themselves. With its key, ssh needs only the same command again.
        by_ssh.press("Up", "Enter")
        netcat = self.in_terminal("nc", "127.0.0.1", server.port)
        netcat.enter(f"resume {token}")
        wait_for(lambda: server.admin("who").stdout.count("seated") == 4, lambda: server.admin("who").stdout)
        board(" 1 o$", " 2$$ ", "3$   ", "$    ")
        for terminal in by_ssh, curses:
            terminal.when(lambda screen: "4 di 0 playing" in screen and "Reconnecting" not in screen)
        netcat.enter("d")
        curses.type("s")
        by_ssh.type("s")
        board(" 1  o", "  $$ ", " 2   ", "3    ")
        phone.swipe("down")
        board("    o", " 1$$ ", " 2   ", "3    ")
        phone.swipe("right")
        board("    o", "  1$ ", " 2   ", "3    ")
        phone.swipe("up")
        board("  1 o", "   $ ", " 2   ", "3    ")
        phone.swipe("right")
        board("   1o", "   $ ", " 2   ", "3    ")
        phone.swipe("down")
        for player in phone, by_ssh, curses, netcat:
            player.shows("won the game.")
        results = server.admin("results").stdout
        self.assertEqual(len(results.splitlines()), 5, results)

    def nginx(self, server, plain, secure):
        """With the manual's own lines."""
        location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        config = NGINX.format(
            temporary=" ".join(f"{kind}_temp_path {kind};" for kind in kinds),
            location=location.replace(":7480", f":{server.web_port}"),
            plain=plain,
            secure=secure,
        )
        certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        run(*shlex.split(certify), "-keyout", "key.pem", "-out", "certificate.pem", cwd=self.folder)
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        proxy = self.spawn(program, "-p", self.folder, "-c", self.write("nginx.conf", config), "-e", "stderr")

        def is_listening():
            assert proxy.poll() is None, proxy.stderr.read()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", secure)) == 0

        wait_for(is_listening, lambda: "nginx does not listen")

    def test_behind_nginx_under_a_sub_path(self):
        plain, secure = free_port(), free_port()
        url = f"https://localhost:{secure}/warren/"
        proxied = "--public-url", url, "--trusted-proxy", "127.0.0.1", "--max-per-address", 2
        server = self.server(*self.options, "--web-port", 0, "--log-level", "debug", *proxied)
        self.nginx(server, plain, secure)

        self.phone.open(url.rstrip("/"))
        link = re.search(rf"{url}\?join=\w+", self.host_versus())[0]
        self.assertEqual(self.phone.driver.current_url, link)
        self.phone.driver.refresh()
        self.phone.shows("Start the game")

        def visit(source):
            client = WebSocket(plain, "/warren/ws", {"X-Forwarded-For": "192.0.2.1"}, source)
            self.addCleanup(client.socket.close)
            return client.until("\n")

        greetings = [visit(source) for source in ("127.0.0.2",) * 3 + ("127.0.0.3",)]
        self.assertEqual(["Welcome" in each for each in greetings], [True, True, False, True])
        server.admin("ban", "127.0.0.3")
        self.assertIn("cannot take you", visit("127.0.0.3"))
        self.assertIn("Welcome", visit("127.0.0.4"))

        tokens = re.findall(r"\b[A-Z0-9]{20}\b", self.phone.script("return JSON.stringify(localStorage)"))
        self.assertTrue(tokens)
        for token in tokens:
            self.assertNotIn(token, (self.folder / "access.log").read_text() + server.log.read_text())


if __name__ == "__main__":
    unittest.main()
