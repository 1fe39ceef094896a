"""warren generate."""

import resource
import shlex
import signal
import unittest

from harness import WARREN, TestCase, run


class Generating(TestCase):
    def generate(self, kind="portals", seed=1, difficulty="easy", out=None, **options):
        out = self.folder if out is None else out
        return run(
            WARREN, "generate", kind, "--seed", seed, "--out", out, "--difficulty", difficulty, **options
        )

    def contents(self):
        return {path.name: path.read_text() for path in self.folder.iterdir()}

    def test_the_game_it_names_is_clean_and_can_be_won(self):
        for kind, ending in ("orbs", "You have won."), ("portals", "You won the game."):
            out = self.folder / "Ann's games" / kind
            made = run(WARREN, "generate", kind, "--seed", 2**64 - 1, "--out", out)
            self.assertEqual((made.returncode, made.stderr, made.stdout.count("\n")), (0, "", 1))
            self.assertIn(f"normal {kind}", made.stdout)
            game = str(out / "game.txt")
            self.assertEqual(shlex.split(made.stdout.split("Play it: ")[1]), ["warren", "play", game])
            checked = run(WARREN, "check", "--strict", "--time-limit", 60, game)
            self.assertEqual((checked.returncode, checked.stderr), (0, ""))
            keys = run(WARREN, "solve", game).stdout
            self.assertIn(ending, run(WARREN, "play", game, "--print", keys=keys).stdout)

    def test_it_replaces_its_own_files(self):
        self.generate(seed=1)
        first = self.contents()
        self.assertEqual(self.generate(seed=2).returncode, 0)
        self.assertNotEqual(self.contents(), first)
        self.assertEqual(self.generate(seed=1).returncode, 0)
        self.assertEqual(self.contents(), first)

    def test_it_keeps_an_edited_file_and_writes_no_other(self):
        self.generate(seed=1)
        self.write("level3.txt", self.contents()["level3.txt"].replace("\nN ", "\nN 1"))
        before = self.contents()
        self.assert_fails(self.generate(seed=2), 2, "level3.txt", "nothing was written")
        self.assertEqual(self.contents(), before)

    def test_it_keeps_a_game_that_it_did_not_make(self):
        mine = "1 3\n\nA B 0 0\nI 0 2\n"
        self.write("game.txt", mine)
        self.assert_fails(self.generate("orbs"), 2, "game.txt")
        self.assertEqual(self.contents(), {"game.txt": mine})

    def test_bad_usage_writes_nothing(self):
        for seed in -1, "ten", "1.5", "", 2**64:
            self.assert_fails(self.generate(seed=seed), 2, "seed")
        self.assert_fails(self.generate("chess"), 2, "'chess'", "orbs or portals")
        for difficulty in "tutorial", "fiendish":
            self.assert_fails(self.generate(difficulty=difficulty), 2, "easy, normal or hard")
        self.assert_fails(self.generate(out=""), 2, "--out")
        self.assert_fails(run(WARREN, "generate", "orbs", "--out", self.folder), 2, "--seed")
        self.assertEqual(self.contents(), {})

    def test_a_folder_that_cannot_be_made_is_reported(self):
        self.assert_fails(self.generate(out=self.write("file", "") / "games"), 1, "Not a directory")

    def test_a_failed_write_is_reported_and_leaves_no_half_file(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

        self.assert_fails(self.generate(preexec_fn=limit_files), 1, "cannot write", "game.txt", "too large")
        self.assertEqual(self.contents(), {})


if __name__ == "__main__":
    unittest.main()
