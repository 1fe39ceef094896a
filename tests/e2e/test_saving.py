"""The store: crashes, a failing disk, refusals, backups, local saves and run files."""

import contextlib
import re
import resource
import shutil
import sqlite3
import unittest

from crash_rig import crash_repeatedly
from harness import DEMO, DEMO_WIN, DEMO_WIN_ON_SCREEN, ROOT, WARREN, WARREN_SERVER, TestCase, run, wait_for

FIXTURES = ROOT / "tests" / "fixtures"


def allow_only_small_files(size=4096):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class SavingTestCase(TestCase):
    def setUp(self):
        super().setUp()
        self.data = self.folder / "data"
        self.database = self.data / "warren.db"

    def start_demo(self, server, keys="aww"):
        client = self.client(server).send("play demo_game1\n")
        token = re.search(r"resume (\w+)", client.until("Enter input: "))[1]
        client.send(keys).until("Moves remaining: 19")
        return token

    def sql(self, statement):
        with contextlib.closing(sqlite3.connect(self.database)) as database, database:
            return database.execute(statement).fetchall()

    def start_fails(self, *words, **options):
        done = run(WARREN_SERVER, "--port", 0, "--data", self.data, **options)
        self.assert_fails(done, 1, *words)
        return done.stderr


class Crashing(SavingTestCase):
    def test_no_answered_key_is_lost(self):
        self.assertGreater(crash_repeatedly(self.folder, 6), 0)

    def test_curses_comes_back_by_itself_to_the_same_screen(self):
        server = self.server("--data", self.data)
        terminal = self.terminal()
        terminal.start(WARREN, "connect", server.address, "--game", "demo_game1")
        terminal.shows("par 3")
        for end, moves, player in (lambda: server.kill(), 19, "~| v ..&&"), (lambda: None, 18, "|$v"):
            terminal.type("w")
            # Curses draws from the top in several writes, so the player's new cell comes last.
            before = terminal.shows(f"Moves remaining: {moves}", player, "par 3", "Esc menu")
            end()
            server.stop()
            terminal.shows("Reconnecting")
            server = self.server("--data", self.data, "--port", server.port)
            terminal.when(lambda screen: screen == before)

    def test_a_failing_disk_holds_answers_back_until_it_works_again(self):
        server = self.server("--data", self.data)
        player = self.client(server).send("play demo_game1\n")
        player.until("Enter input: ")
        terminal = self.terminal()
        terminal.start(WARREN, "connect", server.address, "--game", "demo_game1")
        terminal.shows("par 3")
        # These take the key log past the limit, which must leave room for the server's own log.
        player.send("a" * 400)
        for _ in range(400):
            player.until("Enter input: ")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))

        player.send("w")
        terminal.type("w")
        self.assertRegex(player.until("as soon as it can.\n"), r"^\nWarren cannot save .*\(.+\)")
        terminal.shows("cannot save", "Moves remaining: 20")
        self.assertIn("cannot save", self.client(server).send("play demo_game1\n").until("it can."))
        self.assertEqual(player.unread, b"")
        self.assertIn("error: Warren cannot save", server.log.read_text())

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        self.assertIn("Moves remaining: 19", player.until("Enter input: "))
        terminal.when(lambda screen: "Moves remaining: 19" in screen and "cannot save" not in screen)
        self.assertIn("saving works again", server.log.read_text())

    def test_a_game_begun_while_the_disk_fails_is_saved_whole_afterwards(self):
        server = self.server("--data", self.data)
        player = self.client(server).send(f"play demo_game1\n{DEMO_WIN}\n")
        player.until("That is 1st")
        player.until("warren> ")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        player.send("ghost demo_game1\n").until("cannot save")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        token = re.search(r"resume (\w+)", player.until("Enter input: "))[1]
        player.send("w").until("Moves remaining: 19")
        server.kill()
        server.stop()
        again = self.client(self.server("--data", self.data)).send(f"resume {token}\n")
        self.assertIn("Moves remaining: 19", again.until("Enter input: "))

    def test_a_write_lock_holds_up_only_the_game_that_needs_a_transaction(self):
        server = self.server("--data", self.data)
        player = self.client(server).send("play demo_game1\n")
        token = re.search(r"resume (\w+)", player.until("Enter input: "))[1]
        with contextlib.closing(sqlite3.connect(self.database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            newcomer = self.client(server).send("play demo_game1\n")
            self.assertNotIn("cannot save", player.send("w").until("Moves remaining: 19"))
            newcomer.until("(database is locked)")
            self.assertNotIn("cannot save", player.send("w").until("Moves remaining: 18"))
            lobby = self.client(server).send("top demo_game1\n")
            self.assertNotIn("cannot save", lobby.until("Nobody has won it yet."))
            server.kill()
            server.stop()
        again = self.client(self.server("--data", self.data)).send(f"resume {token}\n")
        self.assertIn("Moves remaining: 18", again.until("Enter input: "))

    def test_a_game_that_someone_was_in_outlives_a_jump_of_the_clock(self):
        server = self.server("--data", self.data)
        for kills in True, False:
            token = self.start_demo(server)
            if kills:
                server.kill()
            server.stop()
            self.sql("UPDATE rooms SET touched = 0")
            server = self.server("--data", self.data)
            self.client(server).send(f"resume {token}\n").until("Moves remaining: 19")

    def test_a_run_has_a_limit_of_keys(self):
        self.write("games/tiny.txt", "1 2\n\nA B 0 0\nI 0 1\n")
        server = self.server("--games", self.folder / "games")
        done = run(WARREN, "connect", server.address, "--game", "tiny", keys="x" * 260_000)
        self.assertEqual(done.stdout.count("Invalid input."), 250_000)
        self.assertTrue(done.stdout.endswith("This run has reached its limit of keys.\n"))


class TheFolder(SavingTestCase):
    def test_it_is_private_and_holds_no_token(self):
        server = self.server("--data", self.data, "--sync", "--log-level", "debug")
        token = self.start_demo(server)
        self.assertEqual(self.data.stat().st_mode & 0o777, 0o700)
        for file in *self.data.iterdir(), server.log:
            self.assertTrue(file.is_socket() or token.encode() not in file.read_bytes(), file)
            self.assertTrue(file == server.log or file.stat().st_mode & 0o777 == 0o600, file)

    def assert_refused_untouched(self, *words):
        before = self.database.read_bytes()
        self.start_fails(*words)
        self.assertEqual(self.database.read_bytes(), before)

    def test_what_cannot_be_used_is_refused_and_left_untouched(self):
        server = self.server("--data", self.data)
        self.start_demo(server)
        self.assert_refused_untouched("another Warren is using", "Stop it")
        server.stop()
        whole = self.database.read_bytes()
        self.sql("PRAGMA user_version = 6")
        self.assert_refused_untouched("newer Warren")
        for damaged in (
            whole[:8192] + b"\xff" * 8192 + whole[16384:],
            whole[: len(whole) // 2],
            b"hello" * 999,
        ):
            self.database.write_bytes(damaged)
            self.assert_refused_untouched("left it as it was")
        self.database.unlink()
        self.sql("CREATE TABLE recipes (name)")
        self.assert_refused_untouched("not a Warren database")

    def test_an_empty_or_missing_database_is_not_started_afresh(self):
        server = self.server("--data", self.data)
        self.start_demo(server)
        server.kill()
        server.stop()
        log = (self.data / "warren.db-wal").read_bytes()
        self.database.write_bytes(b"")
        self.assert_refused_untouched("it is empty", "backup")
        self.database.unlink()
        self.start_fails("it is missing")
        self.assertEqual((self.data / "warren.db-wal").read_bytes(), log)
        for file in self.data.iterdir():
            file.unlink()
        self.database.write_bytes(b"")
        self.assert_refused_untouched("it is empty", "remove its warren.* files")
        self.database.unlink()
        self.start_demo(self.server("--data", self.data))

    def test_a_start_with_no_space_says_so(self):
        for _ in "a new folder", "a used one":
            advice = self.start_fails("no space", "Free some space", preexec_fn=allow_only_small_files)
            self.assertNotRegex(advice, "afresh|another folder")
            self.server("--data", self.data).stop()

    def test_a_backup_that_fails_leaves_nothing_and_blocks_no_retry(self):
        self.server("--data", self.data).stop()
        self.sql("INSERT INTO games VALUES ('large', zeroblob(500000))")
        copies = self.write("copies/copy.db.warren-draft-KILLED", "SQLite format 3").parent
        backup = [WARREN_SERVER, "--data", self.data, "--backup", copies / "copy.db"]
        self.assert_fails(run(*backup, preexec_fn=lambda: allow_only_small_files(1 << 18)), 1, "no space")
        self.assertEqual(list(copies.iterdir()), [])
        self.assertEqual(run(*backup).returncode, 0)
        self.assertEqual(list(copies.iterdir()), [copies / "copy.db"])

    def test_a_size_limit_shrinks_the_release_s_database(self):
        self.data.mkdir()
        shutil.copy(FIXTURES / "format-1.db", self.database)
        self.sql("INSERT INTO games VALUES ('unused', zeroblob(5000000))")
        runs = self.sql("SELECT id FROM runs ORDER BY id")
        server = self.server("--data", self.data, "--max-data-mb", 2, "--keep-days", 36500)
        wait_for(
            lambda: sum(file.stat().st_size for file in self.data.iterdir()) < 2 << 20, server.log.read_text
        )
        self.assertEqual(self.sql("SELECT id FROM runs ORDER BY id"), runs)

    def test_a_backup_of_a_running_server_can_be_served(self):
        token = self.start_demo(self.server("--data", self.data))
        (self.folder / "copy").mkdir()
        backup = [WARREN_SERVER, "--data", self.data, "--backup", self.folder / "copy/warren.db"]
        self.assertEqual(run(*backup).returncode, 0)
        self.assert_fails(run(*backup), 1, "exists already")
        client = self.client(self.server("--data", self.folder / "copy")).send(f"resume {token}\n")
        self.assertIn("Moves remaining: 19", client.until("Enter input: "))


class Damage(SavingTestCase):
    def spoil(self, name):
        [(page,)] = self.sql(f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
        # A write makes the store forget the pages that it has read.
        self.sql("INSERT INTO settings VALUES ('spoilt', '')")
        self.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        with self.database.open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(b"\xff" * 4096)

    def test_a_flipped_bit_in_an_index_is_noticed_and_the_advice_recovers_the_game(self):
        server = self.server("--data", self.data)
        token = self.start_demo(server)
        server.stop()
        # The last key is only in the key log.
        server = self.server("--data", self.data)
        player = self.client(server).send(f"resume {token}\n")
        player.until("Enter input: ")
        player.send("dw").until("Moves remaining: 18")
        server.kill()
        server.stop()
        [(page,)] = self.sql("SELECT rootpage FROM sqlite_master WHERE name = 'rooms_by_age'")
        flipped = bytearray(self.database.read_bytes())
        flipped[page * 4096 - 3] ^= 1
        self.database.write_bytes(flipped)
        self.assertEqual(self.sql("PRAGMA quick_check"), [("ok",)])

        copy = self.folder / "copy.db"
        self.assert_fails(run(WARREN_SERVER, "--data", self.data, "--backup", copy), 1, "it is damaged")
        self.assertFalse(copy.exists())
        advice = self.start_fails("it is damaged", "rooms_by_age", "To recover")
        run("sh", "-c", re.search("run  (.*)  and give", advice)[1], cwd=self.data)
        again = self.client(self.server("--data", self.data / "saved")).send(f"resume {token}\n")
        self.assertIn("Moves remaining: 18", again.until("Enter input: "))

    def serve_recovered(self):
        advice = self.start_fails("it is damaged", "To recover")
        run("sh", "-c", re.search("run  (.*)  and give", advice)[1], cwd=self.data)
        return self.server("--data", self.data / "saved")

    def test_keys_outlive_damage_to_the_journal_that_a_running_server_meets(self):
        server = self.server("--data", self.data)
        player = self.client(server).send("play demo_game1\n")
        token = re.search(r"resume (\w+)", player.until("Enter input: "))[1]
        player.send("w").until("Moves remaining: 19")
        self.spoil("journal")
        self.start_demo(server)
        self.assertIn("is damaged", server.log.read_text())
        player.send("w").until("Moves remaining: 18")
        server.kill()
        server.stop()
        server = self.serve_recovered()
        self.assertIn("Moves remaining: 18", self.client(server).send(f"resume {token}\n").until("input: "))
        self.assertNotIn("lost keys", server.log.read_text())

    def test_the_host_is_told_when_a_recovery_has_lost_the_journal(self):
        server = self.server("--data", self.data)
        self.start_demo(server)
        server.kill()
        server.stop()
        self.spoil("journal")
        self.assertIn("may have lost keys", self.serve_recovered().log.read_text())

    def test_a_running_server_says_so_once_and_plays_on(self):
        server = self.server("--data", self.data)
        bystander = self.client(server).send("play demo_game1\n")
        bystander.until("Enter input: ")
        self.spoil("scores_by_merit")
        for _ in range(2):
            output = self.client(server).send(f"play demo_game1\n{DEMO_WIN}\n").to_end()
            self.assertIn("saved data is damaged there", output)
        bystander.send("w").until("Moves remaining: 19")
        self.start_demo(server)
        self.assertEqual(server.log.read_text().count("To recover"), 1)

    def test_local_play_says_so_too(self):
        self.database = self.folder / "state/warren/local/warren.db"
        terminal = self.terminal()
        terminal.start(WARREN, "play", DEMO)
        terminal.shows("par 3")
        self.spoil("scores_by_merit")
        terminal.type(DEMO_WIN_ON_SCREEN)
        terminal.shows("saved data is damaged there")


class LocalPlay(SavingTestCase):
    def test_two_games_at_once_are_both_kept_and_can_be_continued(self):
        copy = shutil.copy(ROOT / "game_files/orbs/meadow.txt", self.folder)
        first, second = self.terminal(), self.terminal()
        first.start(WARREN, "play", DEMO)
        second.start(WARREN, "play", copy)
        for terminal in first, second:
            terminal.shows("par ")
        first.type("aw")
        second.type("ssd")
        screens = [first.shows("Moves remaining: 19"), second.shows("*  o ")]
        second.press("C-c")
        second.shows("shell>")
        (self.folder / "meadow.txt").unlink()

        second.start(WARREN)
        self.assertNotIn("Continue: demo", second.shows("> Continue: Meadow"))
        second.press("Enter")
        second.when(lambda screen: screen == screens[1])
        run("kill", "-9", first.program())
        third = self.terminal()
        third.start(WARREN)
        third.shows("> Continue: demo_game1")
        third.press("Enter")
        third.when(lambda screen: screen == screens[0])

    def test_print_mode_writes_nothing(self):
        run(WARREN, "play", DEMO, keys=DEMO_WIN)
        run(WARREN, keys="play demo_game1\nww")
        self.assertEqual(list(self.folder.iterdir()), [])


class RunFiles(SavingTestCase):
    def test_a_saved_run_plays_with_no_server(self):
        server = self.server()
        played = run(WARREN, "connect", server.address, "--game", "demo_game1", keys=DEMO_WIN)
        code = re.search(
            r"That is 1st of 1\.(?: Ranked with scripts and bots\.)? To watch it: replay (\w+)\n$",
            played.stderr,
        )[1]
        file = self.folder / "demo.run"
        self.assertEqual(run(WARREN, "save", code, file, "--from", server.address).returncode, 0)
        self.assert_fails(run(WARREN, "save", code, file, "--from", server.address), 1, "File exists")
        self.assert_fails(run(WARREN, "save", "NONE", file, "--from", server.address), 2, "no finished run")
        server.stop()
        self.assertEqual(run(WARREN, "replay", file).stdout, played.stdout)
        terminal = self.terminal()
        terminal.start(WARREN, "replay", file)
        terminal.shows("Replay of demo_game1")
        terminal.press("End", "Left", "Enter")
        terminal.shows("w forward")
        terminal.type("w")
        terminal.shows("You won the game.")
        self.assert_fails(
            run(WARREN, "replay", self.write("cut.run", file.read_text()[:200])), 2, "cut.run:", "cut short"
        )

    def test_a_run_file_of_format_1_plays(self):
        self.assertEqual(
            run(WARREN, "replay", FIXTURES / "format-1.run").stdout,
            run(WARREN, "play", DEMO, keys=DEMO_WIN).stdout,
        )

    def test_a_local_run_can_be_saved(self):
        terminal = self.terminal()
        terminal.start(WARREN, "play", DEMO)
        terminal.shows("par 3")
        terminal.type(DEMO_WIN_ON_SCREEN)
        code = re.search(r"replay (\w+)", terminal.shows("That is 1st of 1."))[1]
        self.assertEqual(run(WARREN, "save", code, self.folder / "mine.run").returncode, 0)
        self.assertIn("You won the game.", run(WARREN, "replay", self.folder / "mine.run").stdout)


if __name__ == "__main__":
    unittest.main()
