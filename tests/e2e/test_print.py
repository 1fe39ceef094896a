"""The warren client without a terminal."""

import os
import random
import socket
import threading
import unittest

from harness import DEMO, DEMO_WIN, PATIENCE, WARREN, Stream, TestCase, descriptors, run


class Playing(TestCase):
    def test_stdout_is_exactly_the_transcript(self):
        board = self.write("board.txt", "1 3\n\nA B 0 0\nI 0 2\n")
        frame = "Score: 0\nItems remaining: 1\n*****\n*{}*\n*****\nEnter input: ".format
        start = frame("A $") + "Invalid input.\nEnter input: " + frame(" A$")
        won = run(WARREN, "play", board, "--print", keys="x\nd\nd\nd\n")
        self.assertEqual(won.stdout, start + "Congratulations! You have won.\nFinal score: 1\n")
        self.assertEqual((won.returncode, won.stderr), (0, ""))
        self.assertEqual(
            run(WARREN, "play", board, keys="xd").stdout, start + "You have quit.\nFinal score: 0\n"
        )

    def test_local_and_remote_print_the_same(self):
        server = self.server()
        for seed in range(12):
            generator = random.Random(seed)
            game = generator.choice(["demo_game1", "meadow", "vault"])
            pieces = [
                b"w",
                b"w",
                b"a",
                b"s",
                b"d",
                b"\r\n",
                b" ",
                b"\x1b[A",
                "é".encode(),
                b"\xff",
                b"\x04",
                b"\n/help\n",
            ]
            keys = b"".join(generator.choices(pieces, k=150))
            local = run(WARREN, "play", game, keys=keys)
            remote = run(WARREN, "connect", server.address, "--game", game, keys=keys)
            self.assertIn("Enter input: ", local.stdout)
            self.assertEqual((remote.returncode, remote.stdout), (0, local.stdout), seed)

    def test_more_keys_than_the_sockets_hold(self):
        self.write("games/tiny.txt", "1 2\n\nA B 0 0\nI 0 1\n")
        server = self.server("--games", self.folder / "games")
        done = run(WARREN, "connect", server.address, "--game", "tiny", keys="x" * 200_000)
        self.assertEqual(done.stdout.count("Invalid input."), 200_000)

    def test_a_script_gets_each_answer_before_its_next_key_and_no_socket_is_opened(self):
        game = self.spawn(WARREN, "play", DEMO)
        output = Stream(game.stdout)
        for key in DEMO_WIN:
            output.until("Enter input: ")
            self.assertEqual([name for name in descriptors(game.pid) if "socket" in name], [])
            game.stdin.write(key.encode())
        self.assertTrue(output.to_end().endswith("You won the game.\n"))

    def test_without_a_game_it_shows_the_lobby(self):
        keys = f"games\nplay demo_game1\n{DEMO_WIN}\nquit\n"
        remote = run(WARREN, "connect", "127.0.0.1", self.server().port, "--name", "Zoë", keys=keys)
        self.assertIn("Welcome, Zoë.", remote.stdout)
        for done in remote, run(WARREN, "--print", keys=keys):
            self.assertRegex(done.stdout, r"You won the game.\n(That is .*\n)?warren> Goodbye.\n$")

    def test_help_version_and_games(self):
        self.assertRegex(run(WARREN, "--version").stdout, r"^warren \d+\.\d+\.\d+\n$")
        self.assertIn("connect", run(WARREN, "--help").stdout)
        self.assertIn("--print", run(WARREN, "play", "--help").stdout)
        self.assertIn("demo_game1", run(WARREN, "games", cwd="/").stdout)


class Failing(TestCase):
    def test_bad_files(self):
        bad = self.write("bad.txt", "1 3\n\nA B 0 0\nI 0 9\n")
        self.assert_fails(run(WARREN, "play", bad), 2, f"{bad}:4: error: found '9', expected")
        self.assert_fails(
            run(WARREN, "play", self.folder / "none.txt"), 2, "none.txt: error: ", "No such file"
        )
        self.assert_fails(run(WARREN, "play", WARREN), 2, ":1: error: ")
        os.mkfifo(self.folder / "pipe")
        self.assert_fails(
            run(WARREN, "play", self.write("game.txt", "5 5\n1\npipe\n")), 2, "game.txt:3: error: "
        )

    def test_bad_usage(self):
        self.assert_fails(run(WARREN, "play"), 2, "GAME", "--help")
        self.assert_fails(run(WARREN, "dance"), 2, "dance", "--help")
        self.assert_fails(run(WARREN, "connect", "127.0.0.1:x"), 2, "HOST:PORT")

    def test_unknown_games(self):
        self.assert_fails(run(WARREN, "play", "chess"), 2, "no game called 'chess'", "warren games")
        self.assert_fails(
            run(WARREN, "connect", self.server().address, "--game", "chess"), 2, "'chess'", "'games'"
        )

    def test_a_refused_connection(self):
        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            self.assert_fails(
                run(WARREN, "connect", "%s:%d" % unused.getsockname()), 1, "refused", "warren-server"
            )

    def test_an_unknown_host(self):
        # No such name can exist, so the resolver fails without asking the network.
        self.assert_fails(
            run(WARREN, "connect", "no..host"), 1, "cannot find the host 'no..host'", "spelling"
        )

    def test_a_server_that_stops_or_dies(self):
        for end, reason in (lambda s: s.process.terminate(), "shutting down"), (
            lambda s: s.kill(),
            "lost the connection",
        ):
            server = self.server()
            client = self.spawn(WARREN, "connect", server.address, "--game", "demo_game1")
            Stream(client.stdout).until("Enter input: ")
            end(server)
            self.assertIn(reason, Stream(client.stderr).to_end())
            self.assertEqual(client.wait(PATIENCE), 1)
            server.process.wait(PATIENCE)

    def test_a_full_disk(self):
        done = run("sh", "-c", '"$0" play demo_game1 >/dev/full', WARREN)
        self.assert_fails(done, 1, "No space left")

    def connect_to_impostor(self, answer):
        with socket.create_server(("127.0.0.1", 0)) as listener:

            def speak():
                with listener.accept()[0] as peer:
                    peer.sendall(answer)
                    peer.shutdown(socket.SHUT_WR)
                    while peer.recv(4096):
                        pass

            speaker = threading.Thread(target=speak)
            speaker.start()
            done = run(WARREN, "connect", "%s:%d" % listener.getsockname())
            speaker.join()
            return done

    def test_a_server_that_speaks_something_else(self):
        greeting = b"Warren 9\r\nwarren> "
        welcome = greeting + b"\0\x02\x01\x01"
        for answer, words in [
            (b"SSH-2.0-\x1b[2J\r\n", "not a Warren server: it said 'SSH-2.0-?[2J'"),
            (greeting + b"\nUnknown protocol version '1'.\n", "refused: Unknown protocol version '1'."),
            (greeting + b"\0\x03\x01\x02\x07", "speaks protocol 2, and this client speaks 1"),
            (welcome + b"\x01\x63", "a message of unknown type 99"),
            (welcome + b"\xff\xff\xff\x7f", "a message length of"),
            (welcome + b"\x04\x02\x02\x00\x05", "broke the protocol"),
        ]:
            self.assert_fails(self.connect_to_impostor(answer), 1, words)


if __name__ == "__main__":
    unittest.main()
