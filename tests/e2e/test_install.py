"""An installed copy: its programs, its games, and C and C++11 programs built against its library."""

import os
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, DEMO, DEMO_WIN, DEMO_WIN_ON_SCREEN, ROOT, SANITIZED, WARREN, TestCase, run

SOURCES = ROOT / "tests" / "library"
# A sanitized library checks for leaks itself, and needs its hosts to be linked the same way.
FLAGS = ["-fsanitize=" + os.environ["WARREN_SANITIZE"]] if SANITIZED else []
if "address" in os.environ.get("WARREN_SANITIZE", ""):
    # clang gives a C program only the C half of its checks.
    FLAGS += ["-fsanitize-link-c++-runtime", "-lstdc++", "-Wno-unused-command-line-argument"]
CC, CXX = os.environ.get("CC", "cc"), os.environ.get("CXX", "c++")
LEAK_CHECK = [] if SANITIZED else ["valgrind", "-q", "--leak-check=full", "--error-exitcode=99"]


def must(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Installed(TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.prefix = Path(scratch.name)
        must("cmake", "--install", BUILD, "--prefix", cls.prefix)
        environment = {**os.environ, "PKG_CONFIG_PATH": str(next(cls.prefix.rglob("pkgconfig")))}
        flags = ["-Wall", "-Wextra", "-Werror", "-pedantic", *FLAGS]
        flags += must("pkg-config", "--cflags", "--libs", "warren", env=environment).split()
        must(CC, "-std=c99", SOURCES / "play.c", "-o", cls.prefix / "play_c", *flags)
        must(CXX, "-std=c++11", SOURCES / "play.cpp", "-o", cls.prefix / "play_cpp", *flags)
        cls.transcript = must(WARREN, "play", DEMO, keys=DEMO_WIN)

    def test_the_programs_find_their_games(self):
        self.assertEqual(
            must(self.prefix / "bin/warren", "play", "demo_game1", keys=DEMO_WIN, cwd="/"), self.transcript
        )
        server = self.server(program=self.prefix / "bin/warren-server")
        self.assertIn("demo_game1", self.client(server).send("games\nquit\n").to_end())
        self.assertIn(f"{self.prefix}/share/warren/games", server.log.read_text())

    def test_the_server_does_not_link_ncurses(self):
        self.assertNotIn("curses", must("ldd", self.prefix / "bin/warren-server"))

    def test_c_plays_twice_and_leaves_the_rest_of_stdin(self):
        check = [*LEAK_CHECK, "--show-leak-kinds=all", "--errors-for-leak-kinds=all"] if LEAK_CHECK else []
        bad = self.write("bad.txt", "nonsense")
        output = must(*check, self.prefix / "play_c", DEMO, bad, DEMO, keys=f"{DEMO_WIN}\n{DEMO_WIN}\nrest\n")
        won = self.transcript + "returned: 1\n"
        self.assertEqual(output, f"null: 0\n{won}returned: 0\n{won}left on stdin: rest\n")

    def test_c_is_told_when_the_output_cannot_be_written(self):
        done = run("sh", "-c", '"$0" "$1" >/dev/full', self.prefix / "play_c", DEMO, keys=DEMO_WIN)
        self.assertIn("cannot write to standard output: No space left", done.stderr)

    def test_cpp_plays_twice_and_throws_for_a_bad_file(self):
        program = [*LEAK_CHECK, self.prefix / "play_cpp", "print"]
        self.assertEqual(must(*program, DEMO, keys=DEMO_WIN * 2), self.transcript * 2 + "host goes on\n")
        self.assertRegex(must(*program, self.write("bad.txt", "nonsense")), "^caught: .*bad.txt:1: error: ")

    def test_cpp_in_curses_returns_to_its_host(self):
        terminal = self.terminal()
        terminal.start(*LEAK_CHECK, self.prefix / "play_cpp", "curses", DEMO)
        terminal.shows("Level: 1")
        terminal.type(DEMO_WIN_ON_SCREEN)
        terminal.shows("You won the game.")
        terminal.press("Space")
        terminal.shows("Level: 1", "Moves remaining: 20")
        terminal.press("C-c")
        terminal.shows("host goes on")
        terminal.enter("echo status $?")
        self.assertIn("status 0", terminal.when(lambda screen: "\nstatus " in screen))

    def test_find_package(self):
        flags = [f"-DCMAKE_{language}_FLAGS={' '.join(FLAGS)}" for language in ("C", "CXX")]
        must("cmake", "-S", SOURCES, "-B", self.folder, f"-DCMAKE_PREFIX_PATH={self.prefix}", *flags)
        must("cmake", "--build", self.folder)
        self.assertIn(self.transcript, must(self.folder / "play_c", DEMO, keys=f"{DEMO_WIN} rest"))


if __name__ == "__main__":
    unittest.main()
