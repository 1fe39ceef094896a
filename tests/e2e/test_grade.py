"""`warren grade`, on the programs in programs/, right and with planted mistakes."""

import csv
import itertools
import os
import re
import shlex
import shutil
import tempfile
import unittest
from pathlib import Path

from bot_programs import is_running
from harness import BUILD, PATIENCE, ROOT, SANITIZED, WARREN, TestCase, run

SOURCES = Path(__file__).parent / "programs"

# Each rule, and the mistakes that it must catch.
MISTAKES = {
    "orbs": {
        "frame": "trailing-space no-last-line-end",
        "things": "small-enemy",
        "buildings": "short-door",
        "moving": "up-is-down",
        "border": "short-board",
        "solid-buildings": "open-door",
        "unknown-keys": "any-case",
        "items": "item-stays",
        "quitting": "quitting-loses-score",
        "winning": "frame-at-win never-wins",
        "dying": "no-corpse crash",
        "orbs": "orb-scores no-powered-icon",
        "power-runs-out": "power-of-8",
        "eating": "unsafe-sixth-key enemy-scores-nothing",
        "seventh-key": "safe-seventh-key",
        "second-orb": "power-adds-up",
        "bumps-cost-power": "free-bumps",
        "unknown-keys-are-free": "unknown-key-costs-power",
        "default-keys": "no-default-keys",
        "custom-keys": "fixed-keys",
        "icons": "rules-by-picture",
        "large-boards": "at-most-100-items",
    },
    "portals": {
        "frame": "side-corners",
        "viewport-middle": "middle-row middle-column",
        "facing": "capital-v",
        "buildings": "no-door",
        "portal-places": "portal-row portal-column",
        "turning": "turns-cost",
        "stepping": "steps-cost-two",
        "s-key": "s-turns",
        "walls": "bumps-cost",
        "solid-buildings": "open-door",
        "items": "item-stays",
        "quitting": "no-full-stop",
        "portals": "one-way-portals portal-keeps-facing one-pair-of-walls free-portals",
        "portals-in-one-segment": "no-portal-in-one-segment",
        "winning": "no-frame-at-win",
        "losing": "frame-at-loss crash",
        "next-level": "moves-carry-over",
        "last-move": "last-move-loses",
        "level-paths": "flat-paths",
        "large-games": "moves-in-16-bits",
    },
}


class GradeCase(TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.built = Path(scratch.name)
        for kind in MISTAKES:
            assert run("gcc", "-g", SOURCES / f"{kind}.c", "-o", cls.built / kind).returncode == 0

    def grade(self, kind, *options, mistake="", program=None):
        patience = () if "--time-limit" in options else ("--time-limit", PATIENCE)
        command = WARREN, "grade", kind, "--run", program or f"{self.built / kind} {{}}", *patience, *options
        return run(*command, env={**os.environ, "MISTAKE": mistake}, cwd=self.folder)


class Grading(GradeCase):
    def test_right_programs_pass(self):
        for kind in MISTAKES:
            done = self.grade(kind, "--seed", 2, mistake="status-3")
            self.assertEqual((done.returncode, done.stdout), (0, ".: 23 of 23 rules passed\n"))

    @unittest.skipIf(SANITIZED, "hundreds of starts take too long there")
    def test_warren_s_own_print_mode_passes(self):
        for kind in MISTAKES:
            self.assertEqual(self.grade(kind, program=f"{WARREN} play {{}} --print").returncode, 0)

    @unittest.skipIf(SANITIZED, "thousands of starts take too long there")
    def test_each_mistake_is_caught_by_the_rule_that_it_breaks(self):
        for kind, planted in MISTAKES.items():
            source = (SOURCES / f"{kind}.c").read_text()
            untried = set(re.findall(r'makes\("(.+?)"\)', source)) - set(" ".join(planted.values()).split())
            self.assertLessEqual(untried, {"status-3", "leak-at-win", "leak-between-levels"})
            for rule, mistakes in planted.items():
                for mistake in mistakes.split():
                    done = self.grade(kind, "--only", rule, mistake=mistake)
                    self.assertEqual(
                        (done.returncode, re.findall(r"FAILED (.+)/", done.stdout)), (1, [rule]), mistake
                    )

    @unittest.skipIf(SANITIZED, "too few tries fit in the time for cutting keys down there")
    def test_a_failure_is_short_visible_and_can_be_repeated(self):
        done = self.grade("orbs", "--only", "custom-keys", "--only", "frame", mistake="trailing-space")
        self.assertIn("expected  Score:·0\\n\n    printed   Score:·0·\\n\n" + " " * 22 + "^\n", done.stdout)
        self.assertIn("Also failed (see one with --only RULE): custom-keys", done.stdout)

        done = self.grade("orbs", "--seed", 5, "--only", "random", mistake="unknown-key-costs-power")
        case, keys = re.search(r"(?s)FAILED (\S+): .*?Keys: (\S+)", done.stdout).groups()
        run(WARREN, "grade", "orbs", "--seed", 5, "--only", case, "--keep", self.folder)
        self.assertLess(len(keys), len((self.folder / case / "keys.in").read_text().split()) / 2)
        again = run(
            "sh",
            "-c",
            re.search(r"To repeat it: (.*)", done.stdout)[1],
            env={**os.environ, "MISTAKE": "unknown-key-costs-power", "PATH": f"{BUILD}:{os.environ['PATH']}"},
        )
        self.assertEqual(
            re.search(r"(?s)FAILED.*\^", again.stdout)[0], re.search(r"(?s)FAILED.*\^", done.stdout)[0]
        )

    def test_crashes_hangs_and_endless_output_are_results(self):
        for mistake, program, words in (
            ("crash", None, "dying/left: crash\n.*killed by SIGSEGV.*0 lines arrived"),
            ("hang", None, "dying/left: hang\n.*not ended after 1 s"),
            ("", "true {}", "wrong output.*the end of the output"),
            ("", "yes {}", "endless output"),
            ("", "./absent {}", "cannot be run.*not found"),
            ("", r"printf 'Score:\t0\r\303\251\033' # {}", r"Score:\\t0\\r\\xc3\\xa9\\x1b"),
        ):
            done = self.grade(
                "orbs",
                "--only",
                "dying/left",
                "--time-limit",
                1 if mistake == "hang" else PATIENCE,
                mistake=mistake,
                program=program,
            )
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stdout, f"(?s){words}")

    def test_a_program_that_always_hangs_is_given_up_and_killed(self):
        program = "setsid sleep 600 & echo $! >>pids; wait # {}"
        done = self.grade("portals", "--time-limit", 0.2, "--jobs", 4, program=program)
        self.assertRegex(done.stdout, r"(?s)0 of 23.*Not run, since it hangs: buildings,.*random")
        self.assertFalse(any(map(is_running, (self.folder / "pids").read_text().split())))

    @unittest.skipIf(SANITIZED, "it is a test of valgrind's part")
    def test_valgrind_finds_leaks(self):
        for kind, mistake in ("orbs", "leak-at-win"), ("portals", "leak-between-levels"):
            self.assertEqual(self.grade(kind, "--valgrind", "--only", "memory").returncode, 0)
            done = self.grade(kind, "--valgrind", "--only", "memory", mistake=mistake)
            self.assertRegex(done.stdout, rf"(?s)FAILED memory/.*memory error.*definitely lost.*{kind}\.c")

    def test_many_folders_give_one_csv(self):
        scripts = {
            "ada": f"exec {self.built}/orbs $1",
            "=bo, 'jr'": f"MISTAKE=no-corpse exec {self.built}/orbs $1",
            # It spoils its own copy of the game.
            "cy": "echo >$1",
        }
        for name, script in scripts.items():
            self.write(f"{name}/source", script)
        self.write("class/di/README", "")
        options = "--build", "cp source game", "--only", "frame", "--only", "dying", "--csv", "marks.csv"
        done = self.grade("orbs", *options, "cy/", "ada/", "=bo, 'jr'", "class/di", program="sh game {}")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"(?s)di: 0 of 2 .*does not build.*cannot stat.*1 of 4 folders passed")
        self.assertIn("=bo, 'jr'", shlex.split(re.findall(r"To repeat it: (.*)", done.stdout)[-1]))
        self.assertEqual(
            list(csv.reader((self.folder / "marks.csv").read_text().splitlines())),
            [
                "folder name passed rules percent first_problem frame dying".split(),
                ["cy", "cy", "0", "2", "0.0", "frame/3x5: wrong output", "0", "0"],
                ["ada", "ada", "2", "2", "100.0", "", "1", "1"],
                ["'=bo, 'jr'", "'=bo, 'jr'", "1", "2", "50.0", "dying/left: wrong output", "1", "0"],
                [
                    "class/di",
                    "di",
                    "0",
                    "2",
                    "0.0",
                    "does not build: the command exited with status 1",
                    "0",
                    "0",
                ],
            ],
        )

    def test_mistakes_of_use_are_named(self):
        for options, words in (
            (("chess", "--run", "x {}"), "orbs or portals"),
            (("orbs", "--run", "./game"), "{} for the game file"),
            (("orbs", "--run", "x {}", self.write("file", "")), "not a folder"),
            (("orbs", "--run", "x {}", "--only", "nothing"), "--list"),
            (("orbs", "--run", "x {}", "--keys", "dd"), "--only RULE/CASE"),
            (("orbs", "--run", "x {}", "--only", "items/one", "--keys", "d d"), "no spaces"),
        ):
            self.assert_fails(run(WARREN, "grade", *options), 2, words)
        self.assert_fails(self.grade("orbs", "--csv", "absent/marks.csv"), 3, "cannot write absent/marks.csv")
        without_valgrind = run(
            WARREN, "grade", "orbs", "--run", "x {}", "--valgrind", env={"PATH": "/nowhere"}
        )
        self.assert_fails(without_valgrind, 2, "not installed")


def building(y, x):
    return itertools.product(range(y, y + 4), range(x, x + 6))


@unittest.skipIf(SANITIZED, "it is a test of the cases")
class Fairness(TestCase):
    def cases(self, kind):
        for seed in 1, 2, 3:
            shutil.rmtree(self.folder / "kept", ignore_errors=True)
            run(WARREN, "grade", kind, "--seed", seed, "--keep", self.folder / "kept")
            cases = sorted((self.folder / "kept").glob("*/*"))
            self.assertGreater(len(cases), 150)
            for case in cases:
                keys, expected = (case / "keys.in").read_text(), (case / "expected.out").read_text()
                # The input lasts exactly as long as the game.
                self.assertRegex(keys, r"\A([!-~]\n)+\Z")
                self.assertEqual(expected.count("Enter input: "), len(keys) // 2)
                self.assertRegex(expected, r"(Final score: \d+|the game\.)\n\Z")
                yield case, keys

    def assert_apart(self, cells, case):
        self.assertEqual(len(set(cells)), len(cells), case)

    def test_the_cases_end_as_their_names_say(self):
        for kind, ending, names in (
            (
                "orbs",
                "have won",
                "winning/* large-boards/* icons/*-win */then-the-last-item */six-in-a-row */a-whole-game",
            ),
            ("orbs", "have died", "dying/[lrudw]* seventh-key/* */*-then-die icons/signs"),
            ("orbs", "Final score: 1", "eating/key-* */*then-eat"),
            (
                "portals",
                "You won",
                "winning/* level-paths/* large-games/* */of-the-game */the-same-file-twice",
            ),
            ("portals", "You lost", "losing/* next-level/then-lost"),
            ("portals", "Level: 2", "next-level/* last-move/of-a-level"),
        ):
            run(WARREN, "grade", kind, "--keep", self.folder / kind)
            for name in names.split():
                self.assertTrue(cases := list((self.folder / kind).glob(name)), name)
                for case in cases:
                    self.assertIn(ending, (case / "expected.out").read_text(), case)

    def test_orbs_files_are_clean(self):
        tagged = "".join(rf"({tag} \d+ \d+\n)*" for tag in "BEIP")
        for case, _ in self.cases("orbs"):
            text = (case / "game.txt").read_bytes().decode()
            self.assertRegex(text, rf"\A\d+ \d+\n(\S( \S){{4}})?\n\S \S \d+ \d+\n{tagged}\Z")
            self.assertNotIn("#", text)
            start, *lines = [line.split() for line in text.splitlines()[2:]]
            cells = [(int(start[2]), int(start[3]))]
            for tag, y, x in lines:
                cells += building(int(y), int(x)) if tag == "B" else [(int(y), int(x))]
            self.assert_apart(cells, case)

    def test_portals_files_are_clean_and_leave_out_what_the_courses_do(self):
        form = r"\A\d+\n\d+ \d+\n[a-z]+\n(M \d+ \d+\n)+(B( \d+){3}\n)*(I( \d+){3}\n)+(P( \d+ [a-z]+){2}\n)*N \d+\n\Z"
        for case, keys in self.cases("portals"):
            self.assertLessEqual(set(keys), set("wasdq\n"))
            game = next(case.rglob("game.txt"))
            self.assertRegex(game.read_text(), r"\A\d+ \d+\n\d+\n(\S+\n)+\Z")
            for path in game.read_text().splitlines()[2:]:
                text = (game.parent / path).read_bytes().decode()
                self.assertRegex(text, form)
                sizes = [tuple(map(int, size)) for size in re.findall(r"M (\d+) (\d+)", text)]
                things = []
                for tag, *place in re.findall(r"([BI]) (\d+) (\d+) (\d+)", text):
                    segment, y, x = map(int, place)
                    things += [(segment, *cell) for cell in (building(y, x) if tag == "B" else [(y, x)])]
                self.assert_apart([*things, tuple(map(int, text.split()[:3]))], case)
                for segment, wall in re.findall(r"(\d+) (up|down|left|right)", text):
                    height, width = sizes[int(segment)]
                    y = {"up": 1, "down": height - 2}.get(wall, (height - 1) // 2)
                    x = {"left": 1, "right": width - 2}.get(wall, (width - 1) // 2)
                    self.assertNotIn((int(segment), y, x), things, case)


class Manual(TestCase):
    def test_its_transcripts_are_what_warren_prints(self):
        page = (ROOT / "docs/transcripts.md").read_text()
        for name, text in re.findall(r"(?s)`(\w+\.txt)`:\n\n```\n(.*?)```", page):
            self.write(name, text)
        examples = re.findall(r"(?s)`printf (\w+) \| warren play (\S+)`:\n\n```\n(.*?)```", page)
        self.assertEqual(len(examples), 6)
        for keys, game, transcript in examples:
            self.assertEqual(run(WARREN, "play", self.folder / game, keys=keys).stdout, transcript)


if __name__ == "__main__":
    unittest.main()
