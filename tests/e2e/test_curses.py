"""The full-screen client, in tmux."""

import os
import re
import signal
import unittest

from harness import DEMO, DEMO_WIN_ON_SCREEN, WARREN, TestCase, process_status, run, wait_for

COLOUR = re.compile(r"\x1b\[(\d+;)*3[1-7]m")


def has_ended(pid):
    """With all its threads, though its parent may not have collected it yet."""
    try:
        return (process_status(pid, "State"), process_status(pid, "Threads")) == ("Z", "1")
    except OSError:
        return True


class Playing(TestCase):
    def test_winning_the_demo_on_a_server(self):
        terminal = self.terminal()
        terminal.start(WARREN, "connect", self.server().address, "--game", "demo_game1")
        terminal.shows("Level: 1", "w forward")
        terminal.press(
            *({"w": "Up", "a": "Left", "d": "Right", "\r": "Enter"}[key] for key in DEMO_WIN_ON_SCREEN)
        )
        terminal.shows("Items remaining: 0", "You won the game.", "Esc leave")
        terminal.press("Space")
        terminal.when(lambda screen: "You won" not in screen)
        terminal.enter("echo status $?")
        terminal.shows("status 0")

    def test_it_draws_the_same_characters_as_print(self):
        def after_a_key(game):
            terminal = self.terminal(height=40)
            terminal.start(WARREN, "play", game)
            terminal.shows("Items remaining")
            terminal.type("d")
            return terminal, run(WARREN, "play", game, keys="d").stdout.split("Enter input: ")[1]

        terminal, frame = after_a_key("meadow")
        self.assertTrue(terminal.shows(frame).startswith(frame))

        # In portals it leaves out most of what is outside the segment.
        terminal, frame = after_a_key(DEMO)
        segment = re.findall(r"[|=].*[|=]", frame)
        screen = terminal.when(lambda shown: re.findall(r"[|=].*[|=]", shown) == segment)
        self.assertEqual(screen.splitlines()[:3], frame.splitlines()[:3])
        self.assertLess(screen.count("~"), frame.count("~") / 10)

    def test_colour_and_no_color(self):
        for setting, coloured in ("NO_COLOR=", True), ("NO_COLOR=1", False):
            terminal = self.terminal()
            terminal.start("env", setting, WARREN, "play", DEMO)
            terminal.shows("w forward")
            self.assertEqual(bool(COLOUR.search(terminal.screen("-e"))), coloured)

    def test_the_menu_help_and_pause(self):
        terminal = self.terminal()
        terminal.start(WARREN)
        terminal.shows("tutorial", "> learn-orbs")
        terminal.press("Enter")
        terminal.shows("Items remaining")
        terminal.type("?")
        terminal.shows("How to play")
        terminal.press("Escape")
        terminal.shows("Items remaining")
        terminal.press("Escape")
        terminal.shows("Paused")

    def test_a_large_viewport_is_cropped_and_follows_a_resize(self):
        self.write("level.txt", "0\n50 50\nup\nM 99 99\nI 0 1 1\nN 9\n")
        terminal = self.terminal()
        terminal.start(WARREN, "play", self.write("big.txt", "45 60\n1\nlevel.txt\n"))
        for width, height, player in (80, 24, (12, 30)), (31, 12, (6, 15)), (100, 60, (26, 30)):
            terminal.resize(width, height)

            def fits(screen):
                rows = screen.split("\n")
                return (
                    rows[2] == "Moves remaining: 9"
                    and rows[player[0]].find("^") == player[1]
                    and "w forward" in screen
                )

            terminal.when(fits)

    def test_waiting_sleeps_with_no_timer(self):
        for command in ["play", DEMO], ["connect", self.server().address, "--game", "demo_game1"]:
            terminal = self.terminal()
            terminal.start(WARREN, *command)
            terminal.shows("w forward")
            pid = terminal.program()

            def wakeups():
                return process_status(pid, "State"), process_status(pid, "voluntary_ctxt_switches")

            def stays_asleep():
                first = wakeups()
                return first[0] == "S" and all(terminal.screen() and wakeups() == first for _ in range(50))

            wait_for(stays_asleep, wakeups)

    def test_an_unusable_terminal_gets_advice(self):
        for kind in "dumb", "no-such-terminal":
            terminal = self.terminal(width=200)
            terminal.start("env", f"TERM={kind}", WARREN, "play", DEMO)
            terminal.shows("cannot show a full screen", "--print")


class Leaving(TestCase):
    """An interactive shell would mend the terminal by itself, so these run under a plain sh."""

    def start(self, *arguments):
        script = self.write(
            "run.sh",
            'trap : INT; before=$(stty -g); "$@"; status=$?\n'
            '[ "$(stty -g)" = "$before" ] && echo "restored, status $status"\n',
        )
        self.tty = self.terminal(width=120)
        self.tty.start("sh", script, WARREN, *arguments)
        self.tty.shows("w forward")
        return int(run("pgrep", "-P", self.tty.program()).stdout)

    def assert_restored(self, *texts):
        self.tty.shows("run.sh", *texts)
        self.assertEqual((self.tty.query("alternate_on"), self.tty.query("cursor_flag")), ("0", "1"))

    def test_quit(self):
        self.start("play", DEMO)
        self.tty.type("q")
        self.tty.shows("You quit the game.")
        self.tty.type("q")
        self.assert_restored("restored, status 0")

    def test_ctrl_c(self):
        self.start("play", DEMO)
        self.tty.press("C-c")
        self.assert_restored("restored, status 130")

    def test_sigterm(self):
        os.kill(self.start("play", DEMO), signal.SIGTERM)
        self.assert_restored("restored, status 143")

    def test_a_server_that_stops(self):
        server = self.server()
        self.start("connect", server.address, "--game", "demo_game1")
        server.stop()
        self.tty.shows("Reconnecting")
        self.tty.press("Escape")
        self.assert_restored("The server is shutting down.", "restored, status 1")

    def test_a_lost_server(self):
        server = self.server()
        self.start("connect", server.address, "--game", "demo_game1")
        server.kill()
        self.tty.shows("Reconnecting")
        self.tty.press("Escape")
        self.assert_restored("lost the connection to", "restored, status 1")

    def test_ctrl_z_and_back(self):
        pid = self.start("play", DEMO)
        os.kill(pid, signal.SIGTSTP)
        wait_for(lambda: process_status(pid, "State") == "T", self.tty.screen)
        self.assert_restored()
        self.assertRegex(run("stty", "-a", "-F", self.tty.query("pane_tty")).stdout, r" icanon .* echo ")
        os.kill(pid, signal.SIGCONT)
        self.tty.shows("w forward")

        terminal = self.terminal()
        terminal.start(WARREN, "play", DEMO)
        terminal.shows("w forward")
        terminal.press("C-z")
        terminal.shows("Stopped")
        terminal.enter("fg")
        terminal.shows("Moves remaining: 20")
        terminal.type("w")
        terminal.shows("Moves remaining: 19")

    def test_a_stopped_game_can_be_killed(self):
        terminal = self.terminal()
        terminal.start(WARREN, "play", DEMO)
        terminal.shows("w forward")
        pid = terminal.program()
        terminal.press("C-z")
        terminal.shows("Stopped")
        terminal.enter("kill %1")
        wait_for(lambda: has_ended(pid), terminal.screen)
        # Bash can miss the death of a job that it has just signalled, until it next waits for a child.
        terminal.enter("env true")
        terminal.shows("Terminated")

    def test_a_closed_terminal_ends_the_program(self):
        pid = self.start("play", DEMO)
        self.tty.close()
        wait_for(lambda: has_ended(pid), lambda: process_status(pid, "State"))


if __name__ == "__main__":
    unittest.main()
