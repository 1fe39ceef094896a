"""SSH clients that break the protocol's manners."""

import contextlib
import resource
import unittest

from raw_ssh import DATA, LOGGED_IN, LOGIN, LOGIN_FAILED, NOT_OPENED, OPEN, RawSsh, message
from harness import SANITIZED, TestCase, process_status, wait_for
from ways_in import is_closed, metric


class Guards(TestCase):
    def setUp(self):
        super().setUp()
        self.host = self.server("--metrics-port", 0, "--ssh-port", 0)
        # So that a fault here cannot take the machine's memory. A sanitizer reserves far more than it uses.
        if not SANITIZED:
            resource.prlimit(self.host.process.pid, resource.RLIMIT_DATA, (1 << 30,) * 2)
        self.memory = int(process_status(self.host.process.pid, "RssAnon"))

    def connect(self):
        client = RawSsh(self.host.ssh_port)
        self.addCleanup(client.close)
        return client

    def assert_dropped(self, client):
        wait_for(lambda: is_closed(client.socket), lambda: "it is still connected")
        self.assertEqual(metric(self.host, "warren_connections") + metric(self.host, "warren_handshakes"), 0)

    def test_one_that_asks_for_tiny_packets_is_dropped(self):
        for size in 10, 1023:
            client = self.connect()
            client.start_shell(largest_packet=size)
            self.assert_dropped(client)
        self.assert_growth_below(self.host, self.memory, 5000)
        client = self.connect()
        client.start_shell(largest_packet=1024)
        self.assertIn(b"Welcome", client.receive())

    def test_one_that_sends_past_its_window_is_dropped(self):
        client = self.connect()
        client.start_shell(window=1)
        with contextlib.suppress(ConnectionError):
            for _ in range(200):
                client.send(message(DATA, client.channel, bytes(30_000)))
        self.assert_dropped(client)

    def test_there_is_no_second_session(self):
        client = self.connect()
        client.start_shell(window=0)
        self.assertEqual(client.ask(message(OPEN, b"session", 1, 1000, 1000)), NOT_OPENED)

    def test_a_key_that_is_slow_to_check_logs_nobody_in(self):
        for exponent, answer in (65537, LOGGED_IN), (1 << 2000, LOGIN_FAILED):
            client = self.connect()
            # libssh does not answer a signature that fails, so the second request is what fails aloud.
            client.send(client.login_by_rsa(exponent), message(LOGIN, b"ada", b"ssh-connection", b"none"))
            self.assertEqual(client.receive()[0], answer)

    def test_a_login_that_never_ends_is_dropped(self):
        client = self.connect()
        with contextlib.suppress(ConnectionError):
            client.send(*[message(2, bytes(1000))] * 100)
        self.assert_dropped(client)


if __name__ == "__main__":
    unittest.main()
