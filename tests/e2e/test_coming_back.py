"""Progress, reviews, the daily puzzle and the ladder, through the real programs."""

import os
import re
import unittest

from harness import ROOT, WANDER, WARREN, TestCase, run
from ways_in import ssh


def best_keys(game):
    return run(WARREN, "solve", game).stdout.strip()


def first_frame(transcript):
    return re.search(r"(?s)Items remaining.*?Enter input", transcript)[0]


class Locally(TestCase):
    def start(self, *arguments, width=80, height=24):
        terminal = self.terminal(width, height)
        terminal.start("env", "USER=me", WARREN, *arguments)
        return terminal

    def test_the_menu_remembers_a_win_and_opens_on_the_next_game(self):
        terminal = self.start("play", "learn-orbs")
        terminal.shows("par 24")
        terminal.type(best_keys("learn-orbs"))
        terminal.shows("exactly par!", "n next game")
        terminal.type("n")
        terminal.shows("First steps", "Level: 1")
        terminal.type("qq")
        terminal.shows("shell>")
        self.start().shows("1 of 20 games won, 1 at par.", "at par, 24", "> learn-portals  tutorial  tried")

    def test_a_large_terminal_has_wide_cells_and_the_rules_beside_the_menu(self):
        terminal = self.start(width=160, height=45)
        terminal.shows("**  o       $       X", "Enemies never move", "demo_game1")
        terminal.press("Enter")
        terminal.shows("Score: 0", "**  o       $       X")
        terminal.resize(80, 24)
        terminal.shows("* o   $   X")

    def test_the_daily_puzzle_is_the_same_on_every_machine_and_not_a_servers(self):
        here = run(WARREN, "play", "daily")
        day = re.search(r"Warren (\S+): not solved yet\n", here.stderr)[1]
        there = run(
            WARREN,
            "--print",
            keys="daily\nq\n",
            env={**os.environ, "USER": "other", "TZ": "Pacific/Kiritimati"},
        )
        # Midnight may have come between them.
        if day in there.stderr:
            self.assertEqual(first_frame(there.stdout), first_frame(here.stdout))
        served = run(WARREN, "connect", self.server().address, "--game", "daily").stdout
        self.assertNotEqual(first_frame(served), first_frame(here.stdout))

    def test_a_ladder_puzzle_goes_to_a_friend_by_its_name_or_with_a_ghost(self):
        terminal = self.start("play", "ladder")
        terminal.shows("Items remaining")
        terminal.type(WANDER)
        if "How to play" in terminal.when(lambda shown: "How to play" in shown or "does nothing" in shown):
            terminal.type("qq")
        screen = terminal.shows("You stay on rung 1.", "warren ghost FILE")
        name, code = re.search(r"(?s)warren play (\S+).*warren save (\w+)", screen).groups()
        file = self.folder / "my.run"
        self.assertEqual(run(WARREN, "save", code, file).returncode, 0)
        self.assertEqual(
            first_frame(run(WARREN, "play", name).stdout), first_frame(run(WARREN, "replay", file).stdout)
        )
        self.start("ghost", file).shows(f"{name}, race", "ghost1")

    def test_print_mode_reviews_and_shows_progress_with_nothing_saved(self):
        done = run(
            WARREN, "--print", keys=f"play learn-orbs\nad{best_keys('learn-orbs')}\nreview\nprogress\n"
        )
        self.assertIn("2 over par (24).\nmove 1 cost 2; right was best\n", done.stdout)
        self.assertIn("won, best 26 keys, par 24\n", done.stdout)
        self.assertFalse((self.folder / "state").exists())


class OnAServer(TestCase):
    def test_a_run_file_has_the_same_review_as_its_run(self):
        server = self.server("--games", ROOT / "game_files", "--ssh-port", 0)
        keys = "wwdd" + "wwdd" + best_keys("learn-portals")
        code = re.search(
            r"replay (\w+)",
            run("nc", "-N", "127.0.0.1", server.port, keys=f"play learn-portals\n{keys}\n").stdout,
        )[1]
        file = self.folder / "my.run"
        run(WARREN, "save", code, file, "--from", server.address)
        lines = run(WARREN, "review", file).stdout
        self.assertIn("4 over par (40).\nLevel 1\nmove 3 cost 2; a step right was best\n", lines)
        self.assertEqual(run(*ssh(server, "guest", None), "review", code).stdout, lines)

    def test_a_run_with_others_or_a_bad_file_has_no_review(self):
        server = self.server("--games", self.write("games/lane.txt", "1 4\n\no O 0 0\nI 0 3\n").parent)
        code = re.search(
            r"replay (\w+)", self.client(server).send("host lane coop\nstart\nddd\n").until("Wins after")
        )[1]
        run(WARREN, "save", code, self.folder / "team.run", "--from", server.address)
        for command in "review", "ghost":
            self.assert_fails(run(WARREN, command, self.folder / "team.run"), 2, "needs a solo run")
            self.assert_fails(run(WARREN, command, self.folder / "games/lane.txt"), 2, "lane.txt:1: error")

    def test_ssh_paints_wide_cells_in_a_large_window(self):
        server = self.server("--games", ROOT / "game_files", "--ssh-port", 0)
        terminal = self.terminal(160, 45)
        terminal.start(*ssh(server, "guest", None, "-t"), "play", "learn-orbs")
        terminal.shows("**  o       $       X")
        terminal.type("dd")
        terminal.shows("**      o   $       X")


if __name__ == "__main__":
    unittest.main()
