"""Output that cannot be written, and memory that runs out: the status and the message tell the truth."""

import random
import re
import resource
import unittest

from harness import DEMO, DEMO_WIN, SANITIZED, WARREN, WARREN_SERVER, TestCase, run


def limited(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


class Output(TestCase):
    def assert_reported(self, status, *command, too_large=True):
        ways = [(">/dev/full", None, "No space left"), (">&-", None, "Bad file descriptor")]
        if too_large:
            ways.append((">out", limited(resource.RLIMIT_FSIZE, 5), "File too large"))
        for redirection, limit, cause in ways:
            with self.subTest(command=command, redirection=redirection):
                (self.folder / "again.run").unlink(missing_ok=True)
                done = run(
                    "sh", "-c", f'exec "$@" {redirection}', "sh", *command, cwd=self.folder, preexec_fn=limit
                )
                self.assert_fails(done, status, "cannot write to standard output", cause)

    def test_solve_and_check_never_pass_it_off_as_an_answer(self):
        for command in (
            ["solve", DEMO],
            ["solve", "--help"],
            ["check", DEMO],
            ["check", "--map", "--strict", DEMO],
        ):
            self.assert_reported(3, WARREN, *command)

    def test_input_that_cannot_be_read_is_no_quitting(self):
        done = run("sh", "-c", 'exec "$@" </', "sh", WARREN, "play", DEMO, "--print")
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot read the standard input: Is a directory", done.stderr)

    def test_the_other_commands(self):
        for command in ["--help"], ["--version"], ["games"], ["--print"], ["play", DEMO, "--print"]:
            self.assert_reported(1, WARREN, *command)
        generate = ["generate", "portals", "--seed", 1, "--difficulty", "easy", "--out", "made"]
        self.assert_reported(1, WARREN, *generate, too_large=False)
        for flag in "--help", "--version":
            self.assert_reported(1, WARREN_SERVER, flag)

    def test_connect_save_and_replay(self):
        server = self.server()
        connect = [WARREN, "connect", server.address, "--game", "demo_game1"]
        code = re.search(r"replay (\w+)", run(*connect, keys=DEMO_WIN).stderr)[1]
        save, file = [WARREN, "save", "--from", server.address, code], self.folder / "won.run"
        cut_short = run(*save, file, preexec_fn=limited(resource.RLIMIT_FSIZE, 5))
        self.assert_fails(cut_short, 1, "won.run", "File too large")
        self.assertEqual(run(*save, file).returncode, 0, "half a file blocks the next try")
        self.assert_fails(run(*save, file), 1, "won.run", "File exists")
        self.assert_reported(1, WARREN, "replay", file, "--print")
        self.assert_reported(1, *save, "again.run", too_large=False)
        self.assert_reported(1, WARREN, "connect", server.address)

    def test_a_long_route_is_written_whole(self):
        items = "".join(f"I 0 {y} {x}\n" for y in (1, 9998) for x in (1, 9998))
        chain = "".join(f"M 10000 10000\nP {i} right {i + 1} left\n" for i in range(7))
        level = self.write("long.txt", f"0\n5 5\nup\nN 999999\nM 10000 10000\n{chain}{items}I 7 5 5\n")
        done = run(WARREN, "solve", level)
        moves = int(re.search(r"par (\d+)", done.stderr)[1])
        self.assertGreater(moves, 1 << 16)
        self.assertEqual(done.stdout.count("w"), moves)


@unittest.skipIf(SANITIZED, "a sanitizer reserves terabytes")
class Memory(TestCase):
    def test_running_out_is_not_an_answer(self):
        ys, xs = (random.Random(seed).sample(range(2, 9998), 1700) for seed in (1, 2))
        items = "".join(f"I 0 {y} {x}\n" for y, x in zip(ys, xs))
        level = self.write("scattered.txt", "0\n1 1\nup\nM 10000 10000\nN 99999999\n" + items)
        cap = limited(resource.RLIMIT_AS, 128 << 20)
        self.assert_fails(run(WARREN, "solve", level, preexec_fn=cap), 3, "out of memory")
        checked = run(WARREN, "check", "--strict", level, DEMO, preexec_fn=cap)
        self.assertEqual(checked.returncode, 3)
        self.assertRegex(checked.stderr, "out of memory, so .*scattered.txt was not checked")
        self.assertIn("demo_game1.txt: valid", checked.stdout)


if __name__ == "__main__":
    unittest.main()
