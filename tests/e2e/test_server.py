"""warren-server, with real sockets, netcat, telnet and PuTTY."""

import contextlib
import os
import re
import resource
import signal
import socket
import struct
import unittest
from pathlib import Path

from harness import (
    DEMO,
    DEMO_WIN,
    WARREN,
    WARREN_SERVER,
    Stream,
    TestCase,
    descriptors,
    process_status,
    run,
    wait_for,
)
from soak import soak


def demo_transcript():
    return run(WARREN, "play", DEMO, keys=DEMO_WIN).stdout


def flood(client):
    """Sends keys until the socket takes no more, or 64 MB."""
    client.socket.setblocking(False)
    with contextlib.suppress(BlockingIOError):
        for _ in range(1000):
            client.socket.send(b"a" * 65536)


class RealClients(TestCase):
    def test_netcat_closing_its_side_gets_everything(self):
        done = run("nc", "-N", "127.0.0.1", self.server().port, keys=f"play demo_game1\n{DEMO_WIN}")
        self.assertTrue(
            "\n" + demo_transcript() + "That is 1st of 1." in done.stdout
            and done.stdout.endswith("\nwarren> "),
            done.stdout,
        )

    def test_plain_netcat(self):
        done = run("nc", "127.0.0.1", self.server().port, keys=f"play demo_game1\n{DEMO_WIN}\nquit\n")
        self.assertTrue(
            demo_transcript() in done.stdout and done.stdout.endswith("\nwarren> Goodbye.\n"), done.stdout
        )

    def test_putty(self):
        plink = self.spawn("plink", "-telnet", "-P", self.server().port, "127.0.0.1")
        plink.stdin.write(f"play demo_game1\n{DEMO_WIN}\n".encode())
        output = Stream(plink.stdout).until("You won the game.\r\n")
        self.assertTrue(output.endswith(demo_transcript().replace("\n", "\r\n")), output)

    def test_telnet_wins_the_demo_and_survives_ctrl_c(self):
        terminal = self.terminal()
        terminal.start("telnet", "127.0.0.1", self.server().port)
        terminal.shows("warren>")
        terminal.press("C-c")
        terminal.shows("Type 'quit' to leave.")
        terminal.enter("play demo_game1")
        terminal.shows("Enter input:")
        terminal.enter(DEMO_WIN)
        terminal.shows("\nYou won the game.\nThat is 1st of 1.")
        terminal.enter("quit")
        terminal.shows("Goodbye.", "Connection closed")


class Neighbours(TestCase):
    def assert_can_play(self, server):
        client = self.client(server).send(f"play demo_game1\n{DEMO_WIN}")
        self.assertIn(demo_transcript(), client.until("You won the game.\n"))

    def test_many_games_at_once(self):
        server = self.server("--max-per-address", 0)
        clients = [self.client(server).send("play demo_game1\n") for _ in range(200)]
        for key in DEMO_WIN:
            for client in clients:
                client.send(key)
        transcript = demo_transcript()
        for client in clients:
            self.assertIn(transcript, client.until("You won the game.\n"))

    def test_a_flood_that_is_never_read_holds_up_nobody_and_costs_little(self):
        server = self.server()
        self.assert_can_play(server)
        before = int(process_status(server.process.pid, "RssAnon"))
        flood(self.client(server).send("play demo_game1\n"))
        self.assert_can_play(server)
        self.assert_growth_below(server, before, 2000)

    def test_a_slow_reader_loses_nothing(self):
        client = self.client(self.server()).send("play demo_game1\n" + "a" * 3000 + "q")
        client.socket.shutdown(socket.SHUT_WR)
        self.assertEqual(client.to_end().count("Level: 1\n"), 3001)

    def test_a_reset_in_mid_flood_frees_the_connection(self):
        server = self.server()
        idle = len(descriptors(server.process.pid))
        client = self.client(server).send("play demo_game1\n")
        client.until("Enter input: ")
        flood(client)
        client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        client.socket.close()
        wait_for(lambda: process_status(server.process.pid, "State") == "S", server.log.read_text)
        wait_for(lambda: len(descriptors(server.process.pid)) == idle, server.log.read_text)
        self.assert_can_play(server)

    def test_a_short_soak_leaves_nothing_behind(self):
        self.assertEqual(soak(self.folder, lambda visits: visits < 15), 120)

    def test_unread_input_does_not_cost_the_last_lines(self):
        client = self.client(self.server()).send(f"play demo_game1\n{DEMO_WIN}\nquit\n" + "w" * 500_000)
        self.assertRegex(client.to_end(), r"You won the game.\nThat is .*\nwarren> Goodbye.\n$")

    def test_limits_refuse_with_a_reason_and_free_their_places(self):
        for option, reason in ("--max-players", "is full"), ("--max-per-address", "Too many connections"):
            server = self.server(option, 1)
            first = self.client(server)
            first.until("warren> ")
            self.assertIn(reason, self.client(server).to_end())
            self.assert_fails(run(WARREN, "connect", server.address), 1, reason)
            first.socket.close()
            wait_for(lambda: b"Welcome" in self.client(server).more(), server.log.read_text)

    def test_refused_connections_do_not_use_up_descriptors(self):
        server = self.server("--max-per-address", 1)
        self.client(server).until("warren> ")
        idle = len(descriptors(server.process.pid))
        for _ in range(200):
            self.client(server).until("Too many")
        self.assertLess(len(descriptors(server.process.pid)) - idle, 20)

    def test_connecting_too_often_is_refused_with_a_reason(self):
        server = self.server()

        def is_refused():
            with socket.create_connection(("127.0.0.1", server.port)) as visit:
                visit.shutdown(socket.SHUT_WR)
                return "connecting too often" in Stream(visit).to_end()

        self.assertTrue(any(is_refused() for _ in range(3000)))
        wait_for(lambda: not is_refused(), server.log.read_text)
        self.assertEqual(server.log.read_text().count("warning: refused 127.0.0.1"), 1)

    def test_a_flood_that_is_read_gets_only_its_share(self):
        server = self.server()
        host = self.client(server).send("host demo_game1 coop\n")
        code = re.search(r"Room (\w+)", host.until("To come back"))[1]
        guest = self.client(server).send(f"join {code}\n")
        guest.until("Waiting for")
        # Both lots are there at the same turn of the loop, and the room hears them in the order of play.
        server.process.send_signal(signal.SIGSTOP)
        wait_for(lambda: process_status(server.process.pid, "State") == "T", server.log.read_text)
        host.send(" " * 900 + "say after the flood\n")
        guest.send("say first\n")
        server.process.send_signal(signal.SIGCONT)
        self.assertIn("> first", guest.until("after the flood"))

    def test_the_kernel_watches_for_dead_peers(self):
        server = self.server()
        client = self.client(server)
        client.send("name ada\n").until("You are ada.")
        ours = rf":{server.port:04X} \w+:{client.socket.getsockname()[1]:04X} 01 \S+ 02:(\w+)"
        timer = wait_for(lambda: re.search(ours, Path("/proc/net/tcp").read_text()), server.log.read_text)
        self.assertLessEqual(int(timer[1], 16) / os.sysconf("SC_CLK_TCK"), 120)

    def test_it_raises_its_own_limit_on_descriptors(self):
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (100, hard))
        self.addCleanup(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))
        self.assertEqual(resource.prlimit(self.server().process.pid, resource.RLIMIT_NOFILE), (hard, hard))

    def test_it_accepts_again_after_descriptors_ran_out(self):
        server = self.server()
        self.assert_can_play(server)
        limit = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(
            server.process.pid, resource.RLIMIT_NOFILE, (len(descriptors(server.process.pid)) + 2, limit[1])
        )
        waiting = [self.client(server) for _ in range(5)]
        wait_for(lambda: "cannot accept" in server.log.read_text(), server.log.read_text)
        # A loop that spun would never be found asleep.
        wait_for(lambda: process_status(server.process.pid, "State") == "S", server.log.read_text)
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, limit)
        self.assertIn("Welcome", waiting[-1].until("warren> "))


class StartAndStop(TestCase):
    def test_a_signal_tells_the_players_and_exits_cleanly(self):
        for number in signal.SIGINT, signal.SIGTERM:
            server = self.server()
            flood(self.client(server).send("play demo_game1\n"))
            player = self.client(server).send("play demo_game1\n")
            player.until("Enter input: ")
            server.process.send_signal(number)
            self.assertRegex(
                player.to_end(),
                r"\A\nRoom \w+\. To come back to it: resume \w+\nThe server is shutting down\.\n\Z",
            )
            self.assertEqual(server.process.wait(60), 0)

    def test_the_first_line_says_where_it_listens(self):
        server = self.server()
        self.assertEqual(server.first_line, f"listening on 127.0.0.1:{server.port}\n")

    def test_games_are_found_recursively_and_broken_ones_skipped(self):
        self.write("games/deep/er/my game.txt", "1 2\n\nA B 0 0\nI 0 1\n")
        self.write("games/level.txt", "0\n1 1\nup\nM 3 4\nI 0 1 2\nN 2\n")
        self.write("games/broken.txt", "1 2\n\nA B 0 0\nI 0 9\n")
        self.write("secret.txt", "1 2\n\nA B 0 0\nI 0 1\n")
        server = self.server("--games", f"{self.folder}/games/")
        client = self.client(server).send("games\nplay ../secret\nplay my game\nd")
        output = client.until("You have won.")
        self.assertIn("deep/er/my game", output)
        self.assertIn("There is no game called '../secret'", output)
        self.assertNotRegex(output, "level|broken")
        self.assertIn("broken.txt:4: error: ", server.log.read_text())

    def test_what_stops_it_from_starting_gets_one_line(self):
        self.assert_fails(run(WARREN_SERVER, "--port", self.server().port), 1, "in use", "--port")
        self.assert_fails(run(WARREN_SERVER, "--port", 70000), 2, "--port", "--help")
        self.assert_fails(run(WARREN_SERVER, "--bind", "nowhere"), 2, "not an IP address")
        self.assert_fails(run(WARREN_SERVER, "--games", self.folder / "none"), 2, "No such file")

    def test_help_and_version(self):
        self.assertIn("--max-per-address", run(WARREN_SERVER, "--help").stdout)
        self.assertRegex(run(WARREN_SERVER, "--version").stdout, r"^warren-server \d+\.\d+\.\d+\n$")


if __name__ == "__main__":
    unittest.main()
