"""warren check and warren solve, and hints from the real worker."""

import random
import resource
import unittest

from harness import DEMO, SANITIZED, WARREN, TestCase, run


def crowded_level(items, moves):
    generator = random.Random(1)
    cells = generator.sample([(y, x) for y in range(2, 99) for x in range(2, 99)], items)
    return f"0\n1 1\nup\nM 100 100\nN {moves}\n" + "".join(f"I 0 {y} {x}\n" for y, x in cells)


def capped():
    # A sanitizer reserves terabytes, so there only the result is checked.
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))


class Checking(TestCase):
    def test_exit_statuses_and_what_is_shown(self):
        warned = self.write("warned.txt", "1 3\n\nA B 0 0\nI 0 2\nI 0 2\n")
        broken = self.write("broken.txt", "1 3\n\nA B 0 0\nI 0 9\nE x 1\n")
        clean = run(WARREN, "check", "--strict", DEMO)
        self.assertEqual((clean.returncode, clean.stderr), (0, ""))
        self.assertIn("valid portals, 2 levels; par 12 moves, proven optimal", clean.stdout)
        self.assertEqual(run(WARREN, "check", warned).returncode, 0)
        self.assertEqual(run(WARREN, "check", "--strict", warned, DEMO).returncode, 1)
        done = run(WARREN, "check", broken, warned, self.folder / "none.txt")
        self.assertEqual(done.returncode, 2)
        self.assertRegex(
            done.stderr, r"broken.txt:4: error: .*\n +4 \| I 0 9\n.*broken.txt:5: error: .*\n +5 \| E x 1\n"
        )
        self.assertIn("warned.txt:5: warning: ", done.stderr)
        self.assertEqual(run(WARREN, "play", warned, keys="dd").stderr, "")

    def test_the_map(self):
        self.assertRegex(
            run(WARREN, "check", "--map", DEMO).stdout, r"(?s)Level 2.*Segment 3.*-> segment 2 down"
        )

    def test_memory_follows_the_file_and_not_the_area(self):
        portals = "".join(f"P {i} right {i + 1} left\n" for i in range(99_999))
        self.write("vast.txt", "0\n1 1\nup\nN 99\nI 0 1 2\n" + "M 10000 10000\n" * 100_000 + portals)
        game = self.write("game.txt", "9 9\n1000\n" + "vast.txt\n" * 1000)
        self.assertTrue(
            run(WARREN, "play", game, keys="dw" * 1000, preexec_fn=capped).stdout.endswith(
                "You won the game.\n"
            )
        )
        checked = run(WARREN, "check", "--time-limit", 100, game, preexec_fn=capped)
        self.assertIn("1000 levels; par 1000 moves, proven optimal", checked.stdout)


class Solving(TestCase):
    def test_its_keys_win(self):
        for game in DEMO, "moat", self.write("odd.txt", "1 4\nq / # 1 d\n$ * 0 0\nI 0 3\n"):
            solved = run(WARREN, "solve", game)
            self.assertRegex(solved.stderr, r"par \d+ \w+, proven optimal\n$")
            self.assertEqual(solved.stdout.count("\n"), 2 if game == DEMO else 1)
            self.assertIn(" won", run(WARREN, "play", game, "--print", keys=solved.stdout).stdout[-60:])

    def test_a_game_that_cannot_be_won(self):
        done = run(WARREN, "solve", self.write("shut.txt", "1 3\n\nA B 0 0\nE 0 1\nI 0 2\n"))
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertRegex(done.stderr, r"shut.txt:5: .*cannot be reached.*\ncannot be won\n")

    def test_giving_up(self):
        done = run(
            WARREN, "solve", "--time-limit", "0.000001", self.write("many.txt", crowded_level(900, 9999))
        )
        self.assertEqual((done.returncode, done.stdout), (3, ""))
        self.assertIn("gave up", done.stderr)
        self.assert_fails(run(WARREN, "solve", "--time-limit", "nan", DEMO), 2, "seconds")

    def test_long_work_shows_progress_on_a_terminal(self):
        terminal = self.terminal()
        terminal.start(
            WARREN, "solve", "--time-limit", 100, self.write("many.txt", crowded_level(1000, 9999))
        )
        terminal.shows("Solving level 1", "lower bound")


class Assists(TestCase):
    def test_hint_and_undo_in_every_line_client(self):
        server = self.server()
        keys = "d\n/undo\n/hint\n"
        local = run(WARREN, "play", DEMO, keys=keys)
        remote = run(WARREN, "connect", server.address, "--game", "demo_game1", keys=keys)
        netcat = run("nc", "-N", "127.0.0.1", server.port, keys="play demo_game1\n" + keys)
        for notices in local.stderr, remote.stderr, netcat.stdout:
            self.assertIn("Hint: press w (forward).", notices)
        self.assertEqual(local.stdout, remote.stdout)
        self.assertNotIn("Hint", local.stdout)

    def test_par_and_hints_in_curses(self):
        terminal = self.terminal()
        terminal.start(WARREN, "play", DEMO)
        terminal.shows("par 3 moves")
        terminal.type("h")
        terminal.shows("Hint: press w")
        terminal.type("wwdw\r" "wddwwwwawdwww")
        terminal.shows("You won the game.", "12 moves: exactly par!")


if __name__ == "__main__":
    unittest.main()
