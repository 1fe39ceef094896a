"""The web port as HTTP and WebSocket clients meet it. test_page.py has the page itself."""

import contextlib
import os
import re
import socket
import unittest

from harness import DEMO_WIN, ROOT, WARREN_SERVER, Client, TestCase, process_status, run, wait_for
from ways_in import CLOSE, CONTINUED, PING, PONG, TEXT, UPGRADE, WebSocket
from ways_in import exchange, frame, is_closed, metric, request


class WebTestCase(TestCase):
    def start(self, *options):
        self.host = self.server("--metrics-port", 0, "--web-port", 0, *options)
        self.port = self.host.web_port
        return self.host

    def get(self, path="/", headers=None, method="GET", source=None):
        return exchange(self.port, request(self.port, path, headers, method), source)

    def websocket(self, **options):
        client = WebSocket(self.port, **options)
        self.addCleanup(client.socket.close)
        return client


class Options(WebTestCase):
    def test_the_addresses_are_printed_in_order(self):
        server = self.start("--ssh-port", 0)
        words = [line.split()[0] for line in (server.first_line, *server.other_lines)]
        self.assertEqual(words, ["listening", "metrics", "web", "ssh"])
        self.assertEqual(server.other_lines[1], f"web on 127.0.0.1:{self.port}\n")
        wait_for(
            lambda: f"open http://127.0.0.1:{self.port}/" in server.log.read_text(), server.log.read_text
        )

    def test_neither_port_is_opened_unasked(self):
        server = self.server()
        listening = run("ss", "-Hltnp").stdout
        self.assertEqual(listening.count(f"pid={server.process.pid},"), 1)

    def test_public_is_short_for_three_options_that_still_override_it(self):
        def refusal(*options, **variables):
            command = WARREN_SERVER, "--data", self.folder / "data", "--port", 0, *options
            return run(*command, env={**os.environ, **variables}).stderr

        # Ports that are taken show which were meant, and nothing listens beyond loopback.
        for port in 7480, 7422:
            with contextlib.suppress(OSError):
                self.addCleanup(socket.create_server(("127.0.0.1", port)).close)
        self.assertRegex(refusal("--bind", "127.0.0.1", "--public"), "127.0.0.1:7480.*--web-port")
        self.assertRegex(
            refusal("--bind", "127.0.0.1", "--web-port", 0, WARREN_PUBLIC="1"), "127.0.0.1:7422.*--ssh-port"
        )
        config = self.write("config", "bind = 127.0.0.1\nweb-port = 0\n")
        self.assertRegex(refusal("--public", "--port", 7422, "--config", config), r"(\[::\]|0\.0\.0\.0):7422")

    def test_a_bad_value_is_named(self):
        for option, value, complaint in (
            ("--public-url", "example.org", "must start with http"),
            ("--public-url", "https://example.org/?a=b", "after its host"),
            ("--public-url", "https://me:pw@example.org/", "host's name"),
            ("--public-url", "https://", "host's name"),
            ("--trusted-proxy", "proxy.example.org", "IP address"),
            ("--ssh-port", "70000", "from 0 to 65535"),
        ):
            done = run(
                WARREN_SERVER, "--data", self.folder / "data", "--port", 0, "--web-port", 0, option, value
            )
            self.assert_fails(done, 2, value, complaint)


class Requests(WebTestCase):
    def test_the_page_is_built_in_small_and_under_a_strict_policy(self):
        self.start()
        size = 0
        for path in (ROOT / "client/web").iterdir():
            response = self.get(f"/{path.name}")
            if path.suffix == ".json":
                self.assertEqual(response.status, 404)
                continue
            without_types = re.sub(r"(?s)/\*\*.*?\*/", "", path.read_text())
            self.assertEqual((response.status, response.body), (200, without_types))
            self.assertRegex(
                response.headers["Content-Security-Policy"], "^default-src 'none'(?!.*(unsafe|[*:]))"
            )
            size += len(response.body.encode())
        self.assertLess(size, 100_000)
        page = self.get("/?join=ABCDE")
        self.assertEqual(
            (page.headers["Content-Type"], page.body),
            ("text/html; charset=utf-8", self.get("/index.html").body),
        )
        for headers, method, status in (None, "HEAD", 200), (
            {"If-None-Match": page.headers["ETag"]},
            "GET",
            304,
        ):
            response = self.get("/", headers, method)
            self.assertEqual((response.status, response.body), (status, ""))

    def test_a_bad_request_gets_a_clear_status(self):
        self.start()
        for data, status, words in (
            (request(self.port, "/../../etc/passwd"), 404, "no such page"),
            (request(self.port, "/metrics"), 404, f"open http://127.0.0.1:{self.port}/"),
            (request(self.port, "/", {"Content-Length": 3}, "POST") + b"a=b", 405, "Use GET"),
            (request(self.port, "/", {"Content-Length": 10**12}), 413, "no body"),
            (request(self.port, "/", {"Cookie": "x" * 20_000}), 431, "16384 bytes"),
            (request(self.port, "/", {"Host": None}), 400, "Host"),
            (request(self.port, "/ws"), 426, "WebSocket"),
            (request(self.port, "/ws", {**UPGRADE, "Sec-WebSocket-Key": "short"}), 400, "Key"),
            (request(self.port, "/ws", {**UPGRADE, "Host": "a;rm -rf"}), 400, "Host"),
            (b"GET / HTTP/1.1\nHost: a\n\n", 400, "not an HTTP request"),
            (b"\x16\x03\x01\x02\x00", 400, "not https://"),
            (b"play demo\n", 400, "web port"),
        ):
            with self.subTest(data[:40]):
                response = exchange(self.port, data)
                self.assertEqual(response.status, status)
                self.assertIn(words, response.body)

    def test_one_address_cannot_ask_without_end(self):
        self.start()
        statuses = (self.get("/", method="HEAD", source="127.0.0.2").status for _ in range(10_000))
        self.assertIn(429, statuses)
        self.assertEqual(self.get().status, 200)

    def test_only_the_page_s_own_origin_may_connect(self):
        def status(origin, host=None):
            return self.get("/ws", {**UPGRADE, "Origin": origin, **({"Host": host} if host else {})}).status

        self.start("--public-url", "HTTPS://Example.org:443/games/warren")
        for origin in None, f"http://127.0.0.1:{self.port}", "https://example.org":
            self.assertEqual(status(origin), 101, origin)
        for origin in "null", "", "http://example.org", "https://example.org.evil.test", "http://127.0.0.1:1":
            self.assertEqual(status(origin), 403, origin)
        self.assertEqual(status("http://localhost:9", "localhost:9"), 101)
        # Another site's name, which its owner has pointed at 127.0.0.1.
        self.assertEqual(status("http://evil.test:9", "evil.test:9"), 403)

    def test_forwarded_addresses_are_believed_only_from_the_proxy(self):
        self.start("--trusted-proxy", "127.0.0.2")
        for name, source in ("near", "127.0.0.2"), ("liar", "127.0.0.3"):
            client = self.websocket(headers={"X-Forwarded-For": "192.0.2.1, 198.51.100.7"}, source=source)
            client.send(f"name {name}\n").until("You are")
        who = self.host.admin("who").stdout
        self.assertRegex(who, r"198\.51\.100\.7 .* near")
        self.assertRegex(who, r"127\.0\.0\.3 .* liar")
        self.assertIn("--trusted-proxy 127.0.0.3", self.host.log.read_text())
        self.assertEqual(self.get("/", {"X-Forwarded-For": "unknown"}, source="127.0.0.2").status, 400)

    def test_an_invitation_names_the_host_that_the_browser_used(self):
        self.start()
        client = self.websocket(headers={"Host": "den.local:80"})
        invitation = client.send("host meadow coop\n").until("--join")
        self.assertRegex(invitation, rf"http://den\.local:{self.port}/\?join=\w+")
        self.assertIn(f"connect den.local:{self.host.port}", invitation)

    def test_a_code_may_come_with_its_link_or_its_command(self):
        self.start()
        told = self.client(self.host).send("host meadow coop\n").until("--join")
        link, resume = re.search(r"http://\S+", told)[0], re.search(r"resume \w+", told)[0]
        self.client(self.host).send(f"join {link}.\n").until("Waiting for")
        self.client(self.host).send(f"resume {resume}\n").until(resume)
        won = self.client(self.host).send(f"name ada\nplay demo_game1\n{DEMO_WIN}\nruns\n").until("ada won")
        run_code = re.search(r"  (\w{10})  ", won)[1]
        self.client(self.host).send(f"replay replay {run_code}\n").until("Moves remaining")

    def test_a_browser_at_the_game_s_port_is_sent_to_the_page(self):
        self.start()
        told = self.client(self.host).send("GET / HTTP/1.1\r\n").to_end()
        self.assertIn(f"http://127.0.0.1:{self.port}/", told)


class WebSockets(WebTestCase):
    def test_it_is_a_stream_whatever_the_messages_are(self):
        self.start()
        client = self.websocket()
        pieces = (
            frame(b"play de", TEXT, False),
            frame(b"hi", PING),
            frame(b"mo_game1\n", CONTINUED),
            frame(b""),
        )
        for byte in b"".join(pieces):
            client.socket.send(bytes([byte]))
        client.send(" " * 70_000 + DEMO_WIN + "\nquit\n")
        self.assertRegex(client.to_end(), "(?s)You won the game.*Goodbye")
        self.assertEqual(client.controls, [(PONG, b"hi"), (CLOSE, (1000).to_bytes(2, "big"))])
        self.assertEqual(metric(self.host, "warren_websockets_total"), 1)

    def test_the_password_bans_and_limits_hold(self):
        self.start("--password-file", self.write("password", "sesame\n"), "--max-per-address", 1)
        self.assertIn("Wrong password", self.websocket(source="127.0.0.2").send("guess\n").to_end())
        inside = self.websocket()
        inside.send("sesame\n").until("warren> ")
        self.assertIn("cannot take you", self.websocket().to_end())
        self.assertIn("cannot take you", self.client(self.host).to_end())
        self.host.admin("ban", "127.0.0.1")
        self.assertIn("banned", inside.to_end())
        self.assertIn("banned", self.websocket().to_end())

    def test_what_was_answered_survives_a_kill(self):
        self.start("--data", self.folder / "data")
        client = self.websocket()
        token = re.search(r"resume (\w+)", client.send("play demo_game1\n").until("Enter input: "))[1]
        last = client.send("w").until("Enter input: ")
        self.host.kill()
        self.host.stop()
        self.start("--data", self.folder / "data")
        self.assertIn(
            last[last.index("Level") :], self.websocket().send(f"resume {token}\n").until("Enter input: ")
        )

    def test_a_stop_is_said(self):
        self.start()
        client, halfway = self.websocket(), Client(self.port, "127.0.0.1").send("GET /")
        self.addCleanup(halfway.socket.close)
        client.until("warren> ")
        self.host.stop()
        self.assertIn("shutting down", client.to_end())
        self.assertEqual(client.controls, [(CLOSE, (1001).to_bytes(2, "big"))])

    def test_a_flood_that_is_never_read_costs_little_and_loses_nothing(self):
        self.start("--max-per-address", 0)
        client = self.websocket()
        client.send("play demo_game1\n").until("Enter input: ")
        before = int(process_status(self.host.process.pid, "RssAnon"))
        client.send("ad" * 15_000 + "q\nquit\n")
        self.websocket().send(f"play demo_game1\n{DEMO_WIN}\n").until("You won")
        self.assert_growth_below(self.host, before, 3000)
        self.assertEqual(client.to_end().count("Enter input: "), 30_000)

    def test_bad_frames_and_endless_pings_end_the_connection(self):
        self.start()
        for data in (
            b"\x82\x01a",
            b"\xff" * 20,
            frame(b"\xff", TEXT),
            frame(b"", PING) * 2000,
            frame(b"") * 2000,
        ):
            client = self.websocket()
            with contextlib.suppress(ConnectionError):
                client.socket.sendall(data)
            wait_for(lambda: is_closed(client.socket), lambda: data[:20])
        self.assertEqual(metric(self.host, "warren_connections"), 0)


if __name__ == "__main__":
    unittest.main()
