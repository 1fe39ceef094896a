"""warren edit in a real terminal, warren import, and trying an arena at home."""

import os
import signal
import unittest

from harness import WARREN, TestCase, run, wait_for

LANE = "# Lane\n1 9\n\no O 0 0\n# the prize\nI 0 8\n"


class Editing(TestCase):
    def edit(self, *arguments, terminal=None):
        terminal = terminal or self.terminal()
        terminal.enter("clear")
        terminal.start(WARREN, "edit", *arguments)
        terminal.shows("all keys")
        return terminal

    def test_a_first_board_is_saved_in_the_plain_form(self):
        path = self.folder / "first.txt"
        terminal = self.edit(path, "--kind", "orbs")
        terminal.type("S")
        terminal.shows("needs an item")
        terminal.press("Right", "Right", "Right", "Space")
        terminal.shows("par 3", "not saved")
        terminal.type("pddd")
        terminal.shows("You won in 3 keys")
        terminal.type("\rq")
        self.assertFalse(path.exists())
        terminal.choose("Save and quit")
        wait_for(path.exists, terminal.screen)
        self.assertEqual(path.read_text(), "9 15\n\no O 4 1\nI 4 4\n")

    def test_a_campaign_takes_no_other_file_s_name_and_can_be_won(self):
        other = self.write("my game_level1.txt", "not mine")
        path = self.folder / "my game.txt"
        terminal = self.edit(path, "--kind", "portals")
        terminal.type("g 2aaaaaa ] ")
        terminal.shows("par 7")
        terminal.type("bS")
        terminal.shows("Saved my game.txt")
        self.assertEqual(
            (other.read_text(), path.read_text()), ("not mine", "15 45\n1\nmy game_level2.txt\n")
        )
        self.assertEqual(
            (self.folder / "my game_level2.txt").read_text(),
            "0\n3 2\nright\nM 7 13\nM 7 13\nI 1 3 6\nP 0 left 1 left\nN 7\n",
        )
        self.assertIn("You won", run(WARREN, "play", path, keys=run(WARREN, "solve", path).stdout).stdout)

    def test_a_new_level_never_takes_the_file_of_one_that_was_saved_and_removed(self):
        path = self.folder / "c.txt"
        terminal = self.edit(path, "--kind", "portals")
        terminal.type("d ")
        for keys, last in ("dd S", "c_level2.txt"), ("ddd S", "c_level3.txt"):
            terminal.press("Escape")
            terminal.choose("Add a level")
            terminal.shows("Level: 2/2")
            terminal.type(keys)
            terminal.shows("Saved c.txt")
            self.assertEqual(path.read_text().split()[3:], ["c_level1.txt", last])
            terminal.type("uuS")
            wait_for(lambda: last not in path.read_text(), terminal.screen)
        self.assertIn("I 0 3 4", (self.folder / "c_level2.txt").read_text())

    def test_a_changed_file_may_be_of_the_other_kind(self):
        path = self.write("lane.txt", LANE)
        terminal = self.edit(path)
        path.write_text("0\n1 1\nright\nM 3 6\nI 0 1 3\nN 9\n")
        terminal.type("5S")
        terminal.choose("Load the changed file")
        terminal.shows("budget 9")
        terminal.type("sdd ")
        terminal.shows("|>$$ |")

    def test_saving_replaces_the_file_whole_through_a_link_and_keeps_its_mode_and_comments(self):
        real, link = self.write("real/lane.txt", LANE), self.folder / "lane.txt"
        link.symlink_to(real)
        real.chmod(0o640)
        terminal = self.edit(link)
        with real.open() as reader:
            terminal.type("dd S")
            terminal.shows("Saved lane.txt")
            self.assertEqual(reader.read(), LANE)
        self.assertEqual((real.read_text(), real.stat().st_mode & 0o777), (LANE + "I 0 2\n", 0o640))
        self.assertEqual((link.is_symlink(), os.listdir(real.parent)), (True, ["lane.txt"]))

    def test_a_file_that_changed_meanwhile_is_noticed(self):
        path = self.write("lane.txt", LANE)
        terminal = self.edit(path)
        path.write_text("oops")
        terminal.type("dd S")
        terminal.choose("Load the changed file")
        terminal.shows("error", "*o $     $*")
        path.write_text(theirs := LANE + "P 0 5\n")
        terminal.type("S")
        terminal.choose("Load the changed file")
        terminal.shows("*o    *  $*")
        self.assertEqual(path.read_text(), theirs)
        path.write_text(LANE)
        terminal.type("uS")
        terminal.choose("Save mine over it")
        terminal.shows("Saved lane.txt")
        self.assertEqual(path.read_text(), LANE + "I 0 2\n")

    def test_unsaved_work_comes_back_after_a_crash_or_a_closed_terminal(self):
        path = self.write("lane.txt", LANE)
        terminal = self.edit(path)
        terminal.type("d ")
        terminal.shows("*o$      $*")
        self.assert_fails(run(WARREN, "edit", path), 1, "open in another")
        os.kill(terminal.program(), signal.SIGKILL)
        terminal.shows("Killed")

        terminal = self.edit(path)
        terminal.shows("unsaved work is back", "*o$      $*")
        terminal.type("dd ")
        terminal.shows("*o$$     $*")
        terminal.close()
        wait_for(lambda: "needs a terminal" in run(WARREN, "edit", path).stderr, lambda: "it is still open")

        self.assertEqual(path.read_text(), LANE)
        path.write_text(LANE + "# changed meanwhile\n")
        terminal = self.edit(path)
        terminal.shows("*o$$     $*")
        terminal.type("S")
        terminal.choose("Back to drawing")
        terminal.type("q")
        terminal.choose("throw them away")
        terminal.when(lambda screen: "throw them away" not in screen)
        self.edit(path, terminal=terminal).shows("*o       $*", "unchanged")

    def test_what_cannot_be_edited_is_left_alone(self):
        broken = self.write("broken.txt", "1 3\r\n\r\no O 0 0\r\nI 0 9\r\n")
        before = broken.read_bytes()
        done = run(WARREN, "edit", broken)
        self.assert_fails(done, 2)
        self.assertIn(done.stderr, run(WARREN, "check", broken).stderr)
        self.assertEqual(broken.read_bytes(), before)
        self.assert_fails(run(WARREN, "edit", self.folder / "new.txt"), 2, "--kind orbs or portals")
        self.assert_fails(run(WARREN, "edit", self.folder / "no/new.txt", "--kind", "orbs"), 2, "no folder")
        self.assert_fails(
            run(WARREN, "edit", self.write("l.txt", LANE), "--kind", "portals"), 2, "game of orbs"
        )


class Importing(TestCase):
    def test_a_pasted_frame_becomes_a_game_and_nothing_is_overwritten(self):
        frame = run(WARREN, "play", "meadow").stdout
        picture, out = self.folder / "picture.txt", self.folder / "out.txt"
        picture.write_bytes(frame.replace("\n", "\r\n").encode("utf-16"))
        self.assertIn("par 33 keys", run(WARREN, "import", picture, "--out", out).stdout)
        self.assertEqual(run(WARREN, "play", out).stdout, frame)
        self.assert_fails(run(WARREN, "import", "-", "--out", out, keys="o$"), 1, "exists")
        bad = run(WARREN, "import", "-", "--out", self.folder / "bad.txt", keys="o $\n #")
        self.assert_fails(bad, 2, "'#' in row 2, column 2")
        self.assertFalse((self.folder / "bad.txt").exists())


class Trying(TestCase):
    def test_an_arena_at_home(self):
        arena = self.write("my arena 2.txt", "3 9\n\no O 1 0\nI 1 8\n")
        terminal = self.terminal()
        terminal.start(WARREN, "play", arena, "--mode", "versus", "--bots", 2, "--skill", "hard")
        terminal.shows("2 hardbot1", "3 hardbot2")
        terminal.shows("won the game")
        self.assertIn("4 easybot3", run(WARREN, "play", "plaza", "--mode", "versus").stdout)
        self.assertIn("2 easybot1", run(WARREN, "play", "stroll", "--mode", "race").stdout)
        self.assert_fails(run(WARREN, "play", "stroll", "--mode", "versus"), 2, "no versus mode")
        tiny = self.write("tiny.txt", "1 3\n\no O 0 0\nI 0 2\n")
        self.assert_fails(run(WARREN, "play", tiny, "--mode", "versus"), 2, "room for only 2")
        self.assert_fails(run(WARREN, "play", arena, "--bots", 2), 2, "--mode")


if __name__ == "__main__":
    unittest.main()
