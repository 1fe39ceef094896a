"""Stored data of every format opens whole."""

import contextlib
import re
import shutil
import sqlite3
import tarfile
import unittest

from harness import ROOT, WARREN, WARREN_SERVER, Stream, TestCase, run

FIXTURES = ROOT / "tests" / "fixtures"


class Upgrade(TestCase):
    def setUp(self):
        super().setUp()
        self.data = self.folder / "data"
        self.data.mkdir()
        self.options = (
            "--data",
            self.data,
            "--keep-days",
            36500,
            "--games",
            self.write("games/none", "").parent,
        )

    def sql(self, statement):
        with contextlib.closing(sqlite3.connect(self.data / "warren.db")) as database, database:
            return database.execute(statement).fetchall()

    def assert_whole(self, name):
        server = self.server(*self.options)
        for command, expected in re.findall(r"^> (.*)\n((?:[^>].*\n)*)", (FIXTURES / name).read_text(), re.M):
            if command.startswith("admin "):
                answer = server.admin(*command.split()[1:]).stdout
            else:
                answer = run(
                    "nc", "-N", "127.0.0.1", server.port, keys=command.replace("; ", "\n") + "\n"
                ).stdout
            self.assertIn(expected, answer)
        return server

    def test_format_1(self):
        shutil.copy(FIXTURES / "format-1.db", self.data / "warren.db")
        server = self.assert_whole("format-1.txt")
        self.assertRegex(server.admin("results").stdout, r'HNN9JHUYE3,,"demo_game1",solo,1,"ada",won,')
        self.assertEqual(self.sql("PRAGMA user_version"), [(5,)])

    def test_format_2(self):
        shutil.copy(FIXTURES / "format-2.db", self.data / "warren.db")
        self.write("games/lane.txt", "# The Lane\n1 4\n\no O 0 0\nI 0 3\n")
        server = self.assert_whole("format-2.txt")
        self.assertIn(
            "lane  won at par",
            self.client(server).send("login NCK499NTXJEXRYY7ER9W\nprogress\n").until("Ladder"),
        )
        kicked = self.client(server, source="127.0.0.2").send("top lane\njoin UNC47\n")
        self.assertRegex(
            kicked.until("Someone at your address was kicked"), r"1st +Zoë.*\nScripts and bots\n +1st +quick"
        )

    def test_format_3(self):
        shutil.copy(FIXTURES / "format-3.db", self.data / "warren.db")
        self.write("games/lane.txt", "# The Lane\n1 4\n\no O 0 0\nI 0 3\n")
        self.assert_whole("format-3.txt")

    def test_format_4(self):
        shutil.copy(FIXTURES / "format-4.db", self.data / "warren.db")
        self.write("games/lane.txt", "# The Lane\n1 4\n\no O 0 0\nI 0 3\n")
        self.assert_whole("format-4.txt")

    def test_format_5(self):
        shutil.copy(FIXTURES / "format-5.db", self.data / "warren.db")
        self.options += ("--allow-publishing",)
        server = self.assert_whole("format-5.txt")
        self.assertNotIn("upgrading", server.log.read_text())
        opening = "login CEU3TPKYEEMKRMTTYHFT\nprotocol 1\n\x14\1\1\0\x0fedit EEYYJC9KX3\0"
        self.client(server).send(opening).until("par 2")

    def test_a_folder_that_a_kill_left_has_a_result_for_each_finished_run(self):
        with tarfile.open(FIXTURES / "format-1-killed.tar.xz") as archive:
            for name in archive.getnames():
                (self.data / name).write_bytes(archive.extractfile(name).read())
        self.server(*self.options).stop()
        finished = self.sql("SELECT id FROM runs WHERE finished IS NOT NULL ORDER BY id")
        self.assertTrue(finished)
        self.assertEqual(
            self.sql("SELECT DISTINCT run FROM results WHERE outcome != 0 ORDER BY run"), finished
        )

    def test_local_data_is_not_upgraded_under_an_earlier_warren(self):
        self.data = self.write("state/warren/local/warren.locks", "").parent
        shutil.copy(FIXTURES / "format-1.db", self.data / "warren.db")
        save = WARREN, "save", "HNN9JHUYE3", self.folder / "run"
        self.assertIn("close every other Warren first", run("flock", "--shared", self.data, *save).stderr)
        self.assertEqual(self.sql("PRAGMA user_version"), [(1,)])
        self.assertEqual(
            run(*save).stderr,
            "".join(f"warren: upgrading the saved data to format {n}\n" for n in (2, 3, 4, 5)),
        )

    def test_a_large_one_shows_progress_and_survives_a_kill_half_way(self):
        # The fixture's events are still in its journal, and a start moves them to their run.
        shutil.copy(FIXTURES / "format-1.db", self.data / "warren.db")
        self.server(*self.options).stop()
        [(events,)] = self.sql("SELECT hex(bytes) FROM events WHERE run = 'HNN9JHUYE3'")
        shutil.copy(FIXTURES / "format-1.db", self.data / "warren.db")
        copies = 10_000
        numbers = (
            f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {copies})"
        )
        for statement in (
            "runs SELECT 'R' || n, record, finished, NULL, summary FROM numbers, runs WHERE id = 'HNN9JHUYE3'",
            f"events (run, bytes) SELECT 'R' || n, x'{events}' FROM numbers",
            "scores SELECT game, 'é' || n, moves, milliseconds, 'R' || n FROM numbers, scores WHERE run = 'HNN9JHUYE3'",
        ):
            self.sql(f"{numbers} INSERT INTO {statement}")
        scores = self.sql("SELECT game, name, moves, milliseconds, run FROM scores ORDER BY rowid")

        killed = self.spawn(WARREN_SERVER, "--port", 0, *self.options)
        Stream(killed.stderr).until("upgrading the saved data to format 2: 20%")
        killed.kill()
        killed.wait()
        # Only a very slow reader of the log would find it finished.
        tables = self.sql("SELECT count(*) FROM sqlite_master WHERE name = 'results'")
        self.assertIn((self.sql("PRAGMA user_version"), tables), [([(1,)], [(0,)]), ([(5,)], [(1,)])])

        log = self.assert_whole("format-1.txt").log.read_text()
        self.assertEqual(
            re.findall(r"format 2: (\d+)%", log),
            [] if tables == [(1,)] else [str(n) for n in range(10, 101, 10)],
        )
        self.assertEqual(
            self.sql("SELECT game, name, moves, milliseconds, run FROM scores ORDER BY rowid"), scores
        )
        self.assertEqual(self.sql("SELECT count(*) FROM results WHERE outcome = 1"), [(copies + 1,)])


if __name__ == "__main__":
    unittest.main()
