"""`warren-server admin` against a real server."""

import contextlib
import csv
import os
import re
import socket
import sqlite3
import unittest

from harness import DEMO, DEMO_WIN, ROOT, WARREN, WARREN_SERVER, Stream, TestCase, run, wait_for


class Admin(TestCase):
    def test_the_socket_is_private_in_any_folder_and_goes_with_the_server(self):
        data = self.write("long" * 40 + "/shared", "").parent
        data.chmod(0o755)
        server = self.server("--data", data)
        self.assertEqual((data / "warren.admin").stat().st_mode & 0o777, 0o600)
        by_variable = run(WARREN_SERVER, "admin", "bans", env={**os.environ, "WARREN_DATA": str(data)})
        self.assertEqual((by_variable.returncode, by_variable.stdout), (0, "Nobody is banned.\n"))
        server.kill()
        server.stop()
        self.assert_fails(server.admin("who"), 1, "no server is running", str(data))

        server = self.server("--data", data)
        self.assertEqual(server.admin("who").returncode, 0)
        server.stop()
        self.assertEqual(sorted(file.name for file in data.iterdir()), ["shared", "warren.db"])
        self.assert_fails(run(WARREN_SERVER, "--data", self.folder / "none", "admin", "who"), 1, "no server")
        self.assertFalse((self.folder / "none").exists())

    def test_the_service_may_make_it(self):
        unit = (ROOT / "packaging/warren-server.service").read_text()
        self.assertIn("AF_UNIX", re.search(r"^RestrictAddressFamilies=(.*)", unit, re.M)[1].split())

    def test_an_address_ban_outlives_a_crash_however_the_server_listens(self):
        server = self.server("--bind", "::")
        pest = self.client(server, source="127.0.0.2").send("name pest\n")
        pest.until("You are pest.")
        other = self.client(server)
        self.assertRegex(server.admin("who").stdout, r"\n127\.0\.0\.2 +20\d\d-.* 0:00:\d\d .* pest\n")
        self.assertEqual(
            server.admin("ban", "127.0.0.2").stdout, "The address 127.0.0.2 is banned for good.\n"
        )
        self.assertIn("Your address is banned from this server.", pest.to_end())
        other.send("name\n").until("You are guest")
        server.kill()
        server.stop()

        server = self.server("--data", server.data)
        self.assertIn("Your address is banned", self.client(server, source="127.0.0.2").to_end())
        server.admin("unban", "::ffff:127.0.0.2")
        self.client(server, source="127.0.0.2").until("Welcome")
        self.assertIn("2001:db8:0:1::/64 is banned", server.admin("ban", "2001:db8:0:1::5").stdout)
        for nearly in "192.0.2.0/24", "192.0.2.0/64", "192.0.2.1:7420", "[::1]", "192.0.2.300", "192.0.2":
            self.assert_fails(server.admin("ban", nearly), 1, "is not one address")
        server.admin("ban", "127.0.0.1", 7)
        self.assert_fails(run(WARREN, "connect", server.address), 1, "Your address is banned", "until 20")

    def test_a_name_is_never_taken_for_an_option(self):
        server = self.server()
        pest = self.client(server).send("name --help\n")
        pest.until("You are --help.")
        self.assertEqual(server.admin("kick", "--help").returncode, 0)
        self.assertIn("operator has disconnected you", pest.to_end())
        self.assert_fails(server.admin("kick", "--version"), 1, "Nobody here")
        self.assertIn("new-key NAME", server.admin("--help").stdout)

    def test_a_kicked_full_screen_does_not_come_back_by_itself(self):
        server = self.server()
        terminal = self.terminal()
        terminal.start(WARREN, "connect", server.address, "--name", "pest", "--game", "demo_game1")
        terminal.shows("par 3")
        server.admin("kick", "pest")
        terminal.when(
            lambda screen: "operator has disconnected you" in screen
            and screen.rstrip().endswith("shell>")
            and "resume" not in screen
        )

    def test_an_announcement_leaves_print_mode_s_transcript_exact(self):
        server = self.server()
        player = self.spawn(WARREN, "connect", server.address, "--print", "--game", "demo_game1")
        output = Stream(player.stdout)
        start = output.until("Enter input: ")
        server.admin("announce", "two\nlines")
        Stream(player.stderr).until("From the operator: two lines\n")
        player.stdin.write(DEMO_WIN.encode())
        self.assertEqual(start + output.to_end(), run(WARREN, "play", DEMO, keys=DEMO_WIN).stdout)

    def test_actions_joins_and_kicks_are_logged_without_secrets(self):
        server = self.server()
        ada = self.client(server).send("claim ada\nhost plaza coop\n")
        seen = ada.until("Type 'start'")
        code = re.search(r"Room (\w+)\.", seen)[1]
        seen += self.client(server, source="127.0.0.2").send(f"name pest\njoin {code}\n").until("Waiting for")
        ada.send("kick pest\n").until("sent out")
        seen += server.admin("new-key", "ada").stdout
        server.admin("forget", "nobody")
        for line in (
            "ada (127.0.0.1) claimed that name",
            f"pest (127.0.0.2) joined room {code}",
            f"pest (127.0.0.2) was kicked from room {code} by ada",
            "admin new-key ada",
            "admin was refused: Nothing is stored under the name 'nobody'.",
        ):
            wait_for(lambda: f"info: {line}\n" in server.log.read_text(), server.log.read_text)
        secrets = re.findall(r"\b[A-Z\d]{20}\b", seen)
        self.assertEqual(len(secrets), 4)
        self.assertFalse([secret for secret in secrets if secret in server.log.read_text()])

    def test_a_log_that_nobody_reads_holds_up_no_visitor(self):
        options = "--port", 0, "--data", self.folder / "data", "--max-per-address", 0
        process = self.spawn(WARREN_SERVER, *options)
        port = int(Stream(process.stdout).until("\n").rsplit(":", 1)[1])
        host = type("Address", (), {"port": port})
        code = re.search(r"Room (\w+)\.", self.client(host).send("host plaza coop\n").until("Type 'start'"))[
            1
        ]
        # Over twice what a pipe holds.
        for _ in range(100):
            visitor = self.client(host).send(f"name {'世' * 16}\n" + f"watch {code}\n" * 15 + "quit\n")
            self.assertIn("Goodbye.", visitor.to_end())
            visitor.socket.close()
        who = WARREN_SERVER, "--data", self.folder / "data", "admin", "who"
        self.assertEqual(run(*who).returncode, 0)
        log = Stream(process.stderr)
        log.more()
        run(*who)
        log.until("lines left out, since the log was not being read")

    def test_a_ban_and_a_new_key_hold_while_nothing_can_be_saved(self):
        server = self.server()
        self.client(server).send("claim ada\n").until("is yours")
        with contextlib.closing(sqlite3.connect(server.data / "warren.db")) as database:
            database.execute("BEGIN IMMEDIATE")
            for words in ("ban", "pest"), ("new-key", "ada"):
                done = server.admin(*words)
                self.assertEqual(done.returncode, 0)
                self.assertIn("in force, but a restart may undo it", done.stdout)
        key = re.search(r"login (\w+)", done.stdout)[1]
        self.client(server).send(f"name pest\nlogin {key}\n").until(
            "pest is banned from this server.\nwarren> You are ada."
        )

    def test_many_results_are_one_csv_and_a_reader_may_stall_or_go(self):
        server = self.server("--games", self.write("games/line.txt", "1 2\n\no O 0 0\nI 0 1\n").parent)
        self.client(server).send('name =1+1,"é\n' + "play line\nd\n" * 450 + "quit\n").to_end()
        for line in b"results\n", b"resu", b"x" * 5000:
            with socket.socket(socket.AF_UNIX) as gone:
                gone.connect(str(server.data / "warren.admin"))
                gone.sendall(line)
        stalled = socket.socket(socket.AF_UNIX)
        self.addCleanup(stalled.close)
        stalled.connect(str(server.data / "warren.admin"))
        rows = list(csv.DictReader(server.admin("results").stdout.splitlines()))
        self.assertEqual([(row["name"], row["result"]) for row in rows], [("'=1+1,\"é", "won")] * 450)
        self.assertEqual(len({row["run"] for row in rows}), 450)
        full = run("sh", "-c", '"$0" --data "$1" admin results >/dev/full', WARREN_SERVER, server.data)
        self.assert_fails(full, 1, "No space")
        server.stop()


if __name__ == "__main__":
    unittest.main()
