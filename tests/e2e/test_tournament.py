"""`warren tournament`, and the starter bots."""

import collections
import csv
import itertools
import re
import signal
import unittest

from bot_programs import PYTHON, STARTER, always, answering, is_running
from harness import PATIENCE, ROOT, SANITIZED, WARREN, TestCase, run, wait_for
from json_client import checked


class TournamentCase(TestCase):
    def setUp(self):
        super().setUp()
        self.line = self.write("line.txt", "1 4\n\nA B 0 0\nI 0 3\n")
        self.duel = self.write("duel.txt", "3 6\n\nA B 1 0\nI 0 5\nI 1 5\nI 2 5\n")
        self.numbers = itertools.count()

    def command(self, *options, **bots):
        self.out = self.folder / f"out{next(self.numbers)}"
        entries = [part for name, program in bots.items() for part in ("--bot", f"{name}={program}")]
        patience = () if "--time-limit" in options else ("--time-limit", PATIENCE)
        return WARREN, "tournament", *patience, *options, *entries, "--out", self.out

    def play(self, *options, **bots):
        """Returns the rows of results.csv."""
        self.done = run(*self.command(*options, **bots))
        self.assertEqual(self.done.returncode, 0, self.done.stderr)
        return self.rows("results.csv")

    def rows(self, name):
        with (self.out / name).open(newline="") as file:
            return list(csv.DictReader(file))

    def files(self):
        return {path.name: path.read_bytes() for path in self.out.iterdir()}


class Playing(TournamentCase):
    def test_solo_is_scored_against_par(self):
        bumps_once = f"""read -r level; read -r state; echo '{{"move": "up"}}'; {always("right")}"""
        rows = self.play(
            self.line,
            "--mode",
            "solo",
            "--rival",
            "hard",
            slow=bumps_once,
            stuck=always("left"),
            quits=always("quit"),
        )
        self.assertEqual(
            [
                [row[name] for name in ("name", "result", "moves", "par", "percent_of_par", "reason")]
                for row in rows
            ],
            [
                ["slow", "won", "4", "3", "75.0", ""],
                ["stuck", "lost", "2000", "3", "0.0", "stopped at the limit of 2000 ticks"],
                ["quits", "lost", "0", "3", "0.0", "quit"],
                ["hardbot", "won", "3", "3", "100.0", ""],
            ],
        )
        self.assertRegex(
            self.done.stdout, r"1st  hardbot +1\d{3} \+/- +\d+ .* 100.0\n 2nd  slow .*\n 3rd .*\n 3rd "
        )
        self.assertIn("move 1 cost 1", run(WARREN, "review", self.out / rows[0]["run"]).stdout)
        self.assertIn("stuck was first stopped in game 2", self.done.stdout)
        self.assertIn("Played 4 of 4 games", self.done.stderr)

    def test_each_bot_has_one_move_a_tick_in_an_order_that_rotates(self):
        rows = self.play(
            self.line, "--mode", "race", "--seats", 3, a=always("right"), b=always("right"), c=always("right")
        )
        keys = re.findall(r"(?m)^(\d+) (\d) key", (self.out / rows[0]["run"]).read_text())
        self.assertEqual([gap for gap, _ in keys], ["100", "0", "0"] * 3)
        self.assertIn("".join(seat for _, seat in keys), "123231312" * 2)
        # They are equal, so each seat and each bot has the same share.
        self.assertEqual(set(collections.Counter((row["name"], row["seat"]) for row in rows).values()), {2})
        self.assertEqual(
            {(row["place"], row["rating"]) for row in self.rows("standings.csv")}, {("1", "1500")}
        )

    def test_the_same_seed_gives_the_same_games_on_any_number_of_cores(self):
        lucky = answering(
            """BOT_SEED=$((BOT_SEED * 75 % 65537)); set -- up down left right; shift $((BOT_SEED % 4))
            echo '{"move": "'$1'"}'""".replace(
                "\n", ";"
            )
        )
        options = "orbs:easy", "--mode", "versus", "--rounds", 2, "--rival", "hard"
        rows = self.play(*options, lucky=lucky)
        seed, first = re.search(r"--seed (\d+)", self.done.stdout)[1], self.files()
        self.play(*options, "--seed", seed, "--jobs", 1, lucky=lucky)
        self.assertEqual(self.files(), first)

        boards = sorted({row["game"] for row in rows})
        self.assertEqual(len(boards), 2)
        again = self.play(boards[0], "--mode", "solo", "--rival", "easy")
        self.assertEqual((again[0]["game"], again[0]["result"]), (boards[0], "won"))

    def test_bots_are_sent_what_a_server_sends(self):
        for game, mode in (self.duel, "versus"), ("demo_game1", "race"), ("demo_game1", "solo"):
            logs = self.folder / mode
            logs.mkdir()
            asks = """echo '{"id": "a", "do": "who"}'; """
            rows = self.play(game, "--mode", mode, "--rival", "hard", ada=f"{asks}tee {logs}/$$ | {STARTER}")
            for log in logs.iterdir():
                messages = list(map(checked, log.read_text().splitlines()))
                states = [each for each in messages if each["type"] == "state"]
                self.assertEqual([each["seq"] for each in states], list(range(len(states))))
                self.assertEqual(
                    [each["outcome"] != "playing" for each in states].index(True), len(states) - 1
                )
                self.assertEqual(sum(each.get("ok", False) for each in messages), len(states) - 1)
                self.assertEqual(
                    [each["error"]["code"] for each in messages if "error" in each], ["only_on_server"]
                )
            for row in rows:
                replayed = run(WARREN, "replay", self.out / row["run"])
                self.assertEqual((replayed.returncode, row["forfeit"]), (0, ""), replayed.stderr)

    def test_repeating_the_same_games_changes_no_rating(self):
        for mode in "solo", "race":
            ratings = []
            for rounds in 2, 6:
                self.play(self.line, "--mode", mode, "--rounds", rounds, a=always("right"), b=always("quit"))
                ratings.append(
                    [(row["name"], row["rating"], row["margin"]) for row in self.rows("standings.csv")]
                )
            self.assertEqual(ratings[0], ratings[1])
            self.assertGreater(int(ratings[0][0][1]), 1500)

    @unittest.skipIf(SANITIZED, "thousands of games take minutes there")
    def test_sixty_bots_each_meet_all_others_from_both_seats(self):
        rows = self.play(self.line, "--mode", "race", *["--rival", "hard"] * 59, quitter=always("quit"))
        pairs = collections.Counter((a["name"], b["name"]) for a, b in zip(rows[::2], rows[1::2]))
        self.assertEqual((len(pairs), set(pairs.values())), (60 * 59, {1}))
        standings = self.rows("standings.csv")
        self.assertEqual([row["place"] for row in standings], ["1"] * 59 + ["60"])

    @unittest.skipIf(SANITIZED, "it is a test of the examples")
    def test_both_starters_win_both_games(self):
        source = ROOT / "examples/bot.cpp"
        compiler = re.search(r"g\+\+ .*", source.read_text())[0].replace(
            "-O2 bot.cpp", "-Wall -Wextra -Werror"
        )
        built = run(*compiler.split(), source, cwd=self.folder)
        self.assertEqual(built.returncode, 0, built.stderr)
        bots = {"python": STARTER, "cpp": self.folder / "bot"}
        rows = self.play("meadow", "learn-orbs", "learn-portals", "--mode", "solo", **bots)
        self.assertEqual({row["result"] for row in rows}, {"won"})
        self.assertEqual([row["moves"] for row in rows[::2]], [row["moves"] for row in rows[1::2]])
        rows = self.play("plaza", "--mode", "versus", "--rival", "hard", "--seed", 1, **bots)
        self.assertTrue(all(int(row["score"]) > 0 and not row["forfeit"] for row in rows), rows)


class BadBots(TournamentCase):
    def test_each_forfeits_alone_and_is_told_why(self):
        move = """echo '{"move": "up"}'"""
        expected = {
            "missing": ("./no-such-bot", "crash", "exited with status 127"),
            "signal": (answering("kill -SEGV $$"), "crash", "was killed by SIGSEGV"),
            "closes": ("exec >&-; sleep 600", "crash", "closed its stdout"),
            "silent": ("sleep 600", "hang", "flush its stdout?"),
            "stops": (f"read -r a; read -r b; {move}; sleep 600", "hang", "sent no move in 0.5 s"),
            "noisy": ("yes >&2", "hang", "sent no move"),
            "endless": ("cat /dev/zero", "flood", "printed over 64 KB"),
            "blank": ("yes ''", "flood", "printed over 64 KB"),
            "eager": ("""yes '{"move": "up"}'""", "flood", "more than one move for each state"),
            "chatty": (f"echo thinking; {always('up')}", "nonsense", "'thinking' is not JSON"),
            "lost": (always("north"), "nonsense", "no move 'north'"),
        }
        bots = {name: program for name, (program, _, _) in expected.items()}
        rows = self.play(
            self.line, "--mode", "solo", "--time-limit", 0.5, "--jobs", 8, "--rival", "easy", **bots
        )
        self.assertEqual(rows.pop()["result"], "won")
        for row, (name, (_, kind, words)) in zip(rows, expected.items(), strict=True):
            self.assertEqual((row["name"], row["result"], row["forfeit"]), (name, "forfeit", kind))
            self.assertIn(words, row["reason"])
            self.assertIn(f"{name} first forfeited", self.done.stdout)
        self.assertIn("not found", (self.out / rows[0]["stderr"]).read_text())
        noise = (self.out / rows[5]["stderr"]).read_text()
        self.assertTrue(len(noise) < 70_000 and "bytes left out" in noise)

    def test_the_rival_plays_on_and_so_does_the_bot_in_its_next_game(self):
        in_seat_1 = answering(
            """case $line in *'"you":{"seat":1'*) echo why >&2; exit 1;; esac; echo '{"move": "right"}'"""
        )
        rows = self.play(self.line, "--mode", "race", moody=in_seat_1, slow=always("left"))
        self.assertEqual([row["result"] for row in rows], ["forfeit", "lost", "lost", "won"])
        self.assertEqual((self.out / rows[0]["stderr"]).read_text(), "why\n")
        rows = self.play(self.duel, "--mode", "versus", a="true", b="true")
        self.assertEqual({row["result"] for row in rows}, {"forfeit"})
        self.assertEqual(run(WARREN, "replay", self.out / rows[0]["run"]).returncode, 0)

    def test_a_line_after_a_move_is_judged_the_same_however_late_it_comes(self):
        move = """echo '{"move": "right"}'"""
        bots = {
            "twice": answering(f"{move}; {move}"),
            "debugs": answering(f"{move}; echo thinking"),
            "at_the_end": answering(f"{move}; case $line in *'\"seq\":2'*) echo thinking;; esac"),
        }
        rows = self.play(self.line, "--mode", "solo", "--rounds", 10, **bots)
        self.assertEqual(
            {(row["name"], row["result"], row["forfeit"], row["moves"]) for row in rows},
            {
                ("twice", "forfeit", "flood", "0"),
                ("debugs", "forfeit", "nonsense", "1"),
                ("at_the_end", "won", "", "3"),
            },
        )

    def test_no_process_is_left_behind(self):
        pids = self.folder / "pids"
        daemon = 'import os, time; os.setsid(); os.fork() and os._exit(0); os.write(1, b"%d " % os.getpid()); time.sleep(600)'
        litter = f"trap '' TERM HUP INT; {PYTHON} -c '{daemon}' >>{pids}; sleep 600 & echo $! $$ >>{pids}; "
        waits = f"until [ $(wc -w <{pids}) = 3 ]; do sleep 0.01; done; "
        self.play(
            self.line,
            "--mode",
            "solo",
            ada=litter + waits + always("right") + "; sleep 600",
        )
        self.assertEqual([is_running(pid) for pid in pids.read_text().split()], [False] * 3)

        for ending in signal.SIGINT, signal.SIGKILL:
            pids.write_text("")
            tournament = self.spawn(*self.command(self.line, "--mode", "solo", ada=litter + "wait"))
            left = wait_for(lambda: len(found := pids.read_text().split()) == 3 and found, pids.read_text)
            tournament.send_signal(ending)
            tournament.wait(PATIENCE)
            wait_for(lambda: not any(map(is_running, left)), lambda: left)


class Setup(TournamentCase):
    def test_names_and_reasons_stay_text_in_a_spreadsheet(self):
        names = "+1", "@cmd", 'a, "b"', "007", "Zoë", "Smith, John_12345_assignsubmission_file_"
        rows = self.play(self.line, "--mode", "solo", **dict.fromkeys(names, "printf '=1+1\\033[2J\\n'"))
        shown = ["'+1", "'@cmd", 'a, "b"', "'007", "Zoë", names[-1]]
        self.assertEqual([row["name"] for row in rows], shown)
        self.assertEqual([row["name"] for row in self.rows("standings.csv")], shown)
        self.assertNotIn("\x1b", self.done.stdout + rows[0]["reason"])

    def test_earlier_results_are_replaced_only_when_asked(self):
        command = self.command(self.line, "--mode", "solo", "--rival", "hard")
        run(*command, "--rounds", 3)
        self.write(f"{self.out.name}/game-notes.run", "mine")
        before = self.files()
        self.assert_fails(run(*command), 2, "--replace")
        self.assertEqual(self.files(), before)
        run(*command, "--replace")
        self.assertEqual(set(self.files()), {"results.csv", "standings.csv", "game-1.run", "game-notes.run"})

    def test_mistakes_are_named_before_any_game(self):
        two = "--rival", "easy", "--rival", "hard"
        for options, words in (
            ((self.line, "--mode", "versus", "--bot", "a=cat"), "found 1 player, and expected 2"),
            ((self.line, "--mode", "solo", "--bot", "hard"), "--rival"),
            ((self.line, "--mode", "solo", "--bot", "a=cat", "--bot", "a=cat"), "two players are called 'a'"),
            ((self.line, "--mode", "solo", "--bot", "a\tb=cat"), "has no usable name"),
            ((self.line, "--mode", "coop", *two), "solo,versus,race"),
            ((self.line, "--mode", "versus", "--seats", 4, *two, *two), "line: "),
            ((self.line, "--mode", "race", "--rounds", 0, *two), "from 1 to 10000"),
            ((self.line, "--mode", "race", "--seed", "-1", *two), "not a seed"),
            (("demo_game1", "--mode", "versus", *two), "demo_game1: "),
            (("orbs:fierce", "--mode", "race", *two), "orbs:easy, orbs:normal or orbs:hard"),
            (("nothing", "--mode", "race", *two), "no game called 'nothing'"),
        ):
            self.assert_fails(run(*self.command(*options)), 2, words)
            self.assertFalse(self.out.exists())


if __name__ == "__main__":
    unittest.main()
