"""A server that starts before the network, in a network namespace of its own."""

import sys
import unittest

from harness import TestCase, run, wait_for

INSIDE = "--inside"


class Invitation(TestCase):
    def test_it_gives_the_address_once_there_is_one(self):
        if INSIDE not in sys.argv:
            if run("unshare", "-rn", "ip", "link", "add", "type", "veth").returncode != 0:
                self.skipTest("this system gives us no network namespace")
            done = run("unshare", "-rn", sys.executable, "-B", __file__, INSIDE)
            self.assertEqual(done.returncode, 0, done.stderr)
            return

        def invitation():
            return self.client(server).send("host meadow coop\n").until("--join")

        def ip(*commands):
            for command in commands:
                self.assertEqual(run("ip", *command.split()).returncode, 0, command)

        ip("link set lo up")
        server = self.server("--bind", "0.0.0.0", "--max-per-address", 0)
        self.assertIn("connect 127.0.0.1:", invitation())
        ip(
            "link add near type veth peer name far",
            "address add 192.0.2.7/24 dev near",
            "link set near up",
            "link set far up",
        )
        wait_for(lambda: "connect 192.0.2.7:" in invitation(), invitation)


if __name__ == "__main__":
    unittest.main(argv=[argument for argument in sys.argv if argument != INSIDE])
