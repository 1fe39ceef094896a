"""A server whose standard streams are full or closed."""

import os
import re
import unittest

from harness import PATIENCE, WARREN_SERVER, Client, Stream, TestCase


class Streams(TestCase):
    def start(self, redirections):
        return self.spawn("sh", "-c", f'exec "$0" --port 0 {redirections}', WARREN_SERVER)

    def test_it_says_where_it_listens_in_the_log_and_serves_on(self):
        for redirection, cause in (">/dev/full", "No space left"), (">&-", "Bad file descriptor"):
            server = self.start(redirection)
            port = re.search(r"listening on \S+:(\d+), but cannot write", Stream(server.stderr).until(cause))[
                1
            ]
            client = Client(int(port), "127.0.0.1")
            client.until("warren> ")
            client.socket.close()
            server.terminate()
            self.assertEqual(server.wait(PATIENCE), 0)

    def test_no_log_line_can_reach_a_file_of_its_own(self):
        server = self.start("<&- 2>&-")
        Stream(server.stdout).until("listening on")
        self.assertEqual([os.readlink(f"/proc/{server.pid}/fd/{n}") for n in (0, 2)], ["/dev/null"] * 2)


if __name__ == "__main__":
    unittest.main()
