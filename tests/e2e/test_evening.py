"""A whole games night in real terminals, with a nuisance who tries everything."""

import csv
import re
import unittest

from harness import WARREN, TestCase, wait_for

SCHOOL = "127.0.0.2"
GAMES = {
    "lane": "# The Lane\n1 4\n\no O 0 0\nI 0 3\n",
    "arenas/duel": "# Duel\n3 5\n\no O 1 0\nI 2 3\n",
    "walk": "5 9\n1\nyard.txt\n",
    "yard": "0\n1 1\nright\nM 3 5\nI 0 1 3\nN 9\n",
}


class Evening(TestCase):
    def setUp(self):
        super().setUp()
        for name, text in GAMES.items():
            self.write(f"games/{name}.txt", text)
        self.options = "--games", self.folder / "games", "--data", self.folder / "data"
        self.host = self.server(*self.options)

    def line_client(self, *command):
        terminal = self.terminal()
        terminal.start(*command)
        terminal.shows("warren>")
        return terminal

    def netcat(self, *lines):
        terminal = self.line_client("nc", "-s", SCHOOL, "127.0.0.1", self.host.port)
        for line in lines:
            terminal.enter(line)
        return terminal

    def ada_wins_and_claims(self):
        ada = self.ada = self.terminal()
        ada.start(WARREN, "connect", self.host.address)
        ada.choose("lane")
        ada.shows("par 3")
        ada.type("ddd")
        ada.shows("c claim your name")
        ada.type("c")
        ada.shows("The name to keep")
        ada.enter("ada")
        ada.shows("The name ada is yours.", "This device remembers it")
        ada.press("C-c")
        ada.shows("shell>")
        ada.start(WARREN, "connect", self.host.address)
        ada.shows("choose a game, ada", "Your name and devices")

    def friends_come(self):
        for row in "Play together", "Host a room", "coop", "The Lane":
            self.ada.choose(row)
        self.code = re.search(r"--join (\w+)", self.ada.shows("Start the game"))[1]
        self.bo = self.line_client("telnet", "127.0.0.1", self.host.port)
        self.bo.enter("name bo")
        self.bo.enter(f"join {self.code}")
        self.bo.enter("screen")
        self.bo.shows("Waiting for ada", "t talk")
        self.watcher = self.terminal()
        self.watcher.start(WARREN, "connect", self.host.address, "--name", "世界", "--watch", self.code)
        self.ada.shows("1 ada (host) | 2 bo", "Watching: 世界")

    def nuisance_is_dealt_with(self):
        pest = self.netcat("name ada", "name \u0430da", "name hardbot1", "login AAAAAAAA", "name pest")
        pest.shows("has been claimed", "looks like a guest's", "No such key", "You are pest.")
        for line in f"join {self.code}", "start", "kick bo", *["say boo"] * 15:
            pest.enter(line)
        pest.shows("talking too fast")
        self.bo.shows("<pest> boo")
        self.bo.press("Escape")
        self.bo.choose("Mute someone")
        self.bo.enter("pest")
        self.bo.shows("You no longer hear pest.")
        self.bo.press("Escape")

        # They have seen the kick coming, and have come back under another name.
        pest.enter("quit")
        pest = self.netcat("name angel", f"join {self.code}")
        self.ada.shows("3 angel")
        self.bo.shows("3 angel (muted)")
        for row in "More...", "Send someone out", "angel":
            self.ada.choose(row)
        pest.shows("The host has sent you out")
        self.pest = self.netcat("name saint", f"join {self.code}", f"watch {self.code}")
        self.pest.shows("Someone at your address was kicked")
        self.ada.shows("Asking to come in: saint")

    def classmate_is_admitted(self):
        self.cy = self.netcat("name cy", f"join {self.code}")
        self.ada.shows("cy asks to come in")
        for row in "Let someone in", "cy, from the same address as angel":
            self.ada.choose(row)
        self.cy.shows("ada has admitted you")
        self.cy.enter(f"join {self.code}")
        self.bo.shows("1 ada (host) | 2 bo | 3 cy\n")
        for row in "More...", "Lock the room":
            self.ada.choose(row)
        self.bo.shows("(locked)")
        self.client(self.host, source="127.0.0.3").send(f"join {self.code}\n").until("That room is locked")

    def play_coop(self):
        self.ada.choose("Start the game")
        self.bo.shows("You are in seat 2")
        self.bo.type("t")
        self.bo.enter("go on, cy")
        self.cy.shows("<bo> go on, cy")
        self.cy.enter("d")
        self.cy.shows("| <bo> go on, cy")
        self.cy.enter("dd")
        self.cy.shows("The team won the game.", "Wins after 1 round")

    def change_game(self, mode, game):
        self.ada.shows("Start a rematch")
        for row in "Change the game", mode, game, "Start the next game":
            self.ada.choose(row)

    def play_versus_through_a_restart(self):
        self.change_game("versus", "Duel")
        self.cy.shows("The game starts in", "Go!")
        token = re.search(r"resume (\w+)", self.cy.screen("-S", "-1000"))[1]
        self.host.kill()
        self.host.stop()
        self.host = self.server(*self.options, "--port", self.host.port)
        self.cy = self.netcat(f"resume {token}")
        for back in r"yes +seated \w+ +ada\n", r"watching \w+ +世界\n":
            wait_for(
                lambda: re.search(back, self.host.admin("who").stdout), lambda: self.host.admin("who").stdout
            )
        self.netcat("name saint", f"join {self.code}").shows("Someone at your address was kicked")
        self.ada.shows("saint asks to come in", "1 ada 0 playing")
        for key, row in ("s", "*o  $ *"), ("d", "* o $ *"), ("d", "*  o$ *"), ("d", "ada won the game."):
            self.press_until(self.ada, key, row)
        self.watcher.shows("1st  ada", "2 wins in 2 rounds", "To watch it: replay")

    @staticmethod
    def press_until(terminal, key, text):
        terminal.type(key)
        terminal.shows(text)

    def play_race(self):
        self.change_game("race", "walk")
        self.cy.shows("The race starts in", "Go!")
        self.cy.enter("ww")
        self.ada.shows("cy finished 1st")
        self.ada.press("Escape")
        for row in "Send someone out", "bo":
            self.ada.choose(row)
        self.press_until(self.ada, "w", "Moves remaining: 8")
        self.ada.type("w")
        self.cy.shows("cy won the race.", "Wins after 3 rounds: ada 2, cy 2, bo 1")

    def operator_steps_in(self):
        pest = self.netcat("name saint2")
        pest.shows("You are saint2.")
        self.assertRegex(self.host.admin("who").stdout, rf"{SCHOOL} .* lobby +saint2\n")
        self.host.admin("announce", "Last", "round!")
        for terminal in self.ada, self.watcher, self.cy, pest:
            terminal.shows("From the operator: Last round!")
        rows = list(csv.DictReader(self.host.admin("results").stdout.splitlines()))
        winners = [(row["mode"], row["name"]) for row in rows if row["result"] == "won"]
        self.assertEqual(winners[:1] + winners[-2:], [("solo", "ada"), ("versus", "ada"), ("race", "cy")])
        self.host.admin("ban", SCHOOL, 1)
        pest.shows("Your address is banned")
        self.client(self.host, source=SCHOOL).until("Your address is banned")

    def test_a_whole_evening(self):
        self.ada_wins_and_claims()
        self.friends_come()
        self.nuisance_is_dealt_with()
        self.classmate_is_admitted()
        self.play_coop()
        self.play_versus_through_a_restart()
        self.play_race()
        self.operator_steps_in()

    def test_play_now_is_one_choice_from_a_game(self):
        terminal = self.terminal()
        terminal.start(WARREN, "connect", self.host.address, "--name", "ada")
        terminal.choose("Play now")
        terminal.shows("It starts in")
        self.netcat("name bo", "play now")
        terminal.shows("1 ada 0 ready", "2 bo", "3 easybot1", "4 hardbot1")

    def test_a_full_screen_that_is_turned_away_waits_to_be_admitted(self):
        host = self.client(self.host).send("name ada\nhost lane coop\nlock\n")
        code = re.search(r"Room (\w+)\.", host.until("The room is locked."))[1]
        terminal = self.terminal()
        terminal.start(WARREN, "connect", self.host.address, "--join", code)
        terminal.shows("That room is locked.")
        host.send(re.search(r"admit \w+\n", host.until("To allow it: ") + host.until("\n"))[0])
        terminal.shows(f"ada has admitted you. Join room {code}?")
        terminal.type("y")
        terminal.shows("Waiting for ada")


if __name__ == "__main__":
    unittest.main()
