"""`warren bot`: a program in a server's seat."""

import json
import re
import signal
import socket
import unittest

from bot_programs import STARTER, always, answering, is_running
from harness import PATIENCE, WARREN, Stream, TestCase, run, wait_for
from json_client import JsonClient, checked


class Seating(TestCase):
    def start(self, *options):
        self.write("games/line.txt", "1 4\n\nA B 0 0\nI 0 3\n")
        self.write("games/duel.txt", "2 7\n\nA B 0 0\nI 0 6\nI 1 6\nI 0 5\n")
        self.host = self.server("--games", self.folder / "games", *options)

    def command(self, program, *options):
        return WARREN, "bot", self.host.address, "--name", "ada", "--run", program, *options

    def test_the_starter_plays_a_hard_computer_player(self):
        self.start()
        sent = self.folder / "sent"
        done = run(*self.command(f"tee {sent} | {STARTER}", "--game", "duel", "--rival", "hard"))
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertRegex(
            done.stdout, r"(?s)--watch \w{5}\n.*Go!\n.* won the game.\n(  (ada|hardbot1): score \d\n){2}"
        )
        messages = list(map(checked, sent.read_text().splitlines()))
        states = [each for each in messages if each["type"] == "state"]
        # Each but the last wanted a move, and came only once the move before had been played.
        self.assertEqual([each["outcome"] != "playing" for each in states].index(True), len(states) - 1)
        turns = "".join(each["type"][0] for each in messages if each["type"] in ("state", "reply"))
        self.assertRegex(turns, "^s(sr)+s?r?$")
        saved = self.folder / "saved.run"
        run(WARREN, *re.search(r"warren (save .*)", done.stdout)[1].replace("FILE", str(saved)).split())
        self.assertIn(" won the game.", run(WARREN, "replay", saved).stdout)

    def test_solo_rounds_under_a_claimed_name_and_a_password(self):
        password = self.write("password", "sesame\n")
        self.start("--password-file", password)
        owner = JsonClient(self.client(self.host).send("sesame\n"))
        key = self.write("key", owner.do("claim ada")["key"])
        command = self.command(always("right"), "--game", "line", "--rounds", 2)
        self.assert_fails(run(*command), 1, "--password-file")
        self.assert_fails(run(*command, "--password-file", key), 1, "Wrong password")
        self.assert_fails(run(*command, "--password-file", password), 2, "has been claimed")
        done = run(*command, "--password-file", password, "--login-file", key)
        self.assertEqual((done.returncode, done.stdout.count("ada won the game.")), (0, 2), done.stderr)
        self.assertEqual(
            [(row["name"], row["bot"]) for row in owner.do("top line")["scores"]], [("ada", True)]
        )

    def test_it_stays_for_rematches_until_no_person_is_left(self):
        self.start()
        host = self.client(self.host)
        code = re.search(r"Room (\w+)", host.send("host line coop\n").until("To come back"))[1]
        chatty = """echo '{"do": "say ready"}'; echo '{"do": "fly"}'; """ + always("right")
        bot = self.spawn(*self.command(chatty, "--join", code))
        host.until("ada (bot) takes seat 2")
        for _ in range(2):
            self.assertIn("<ada> ready", host.send("start\n").until("The team won"))
        host.send("leave\n")
        self.assertIn("Nobody is here", Stream(bot.stdout).to_end())
        self.assertEqual(bot.wait(PATIENCE), 0)
        self.assertIn("no command 'fly'", Stream(bot.stderr).to_end())
        host.send("rooms\n").until("No rooms are open")

    def test_a_crash_or_ctrl_c_gives_up_the_seat_and_leaves_no_process(self):
        self.start()
        person = JsonClient(self.client(self.host))
        code = person.do("host line coop")["room"]["code"]
        person.do("start")
        done = run(*self.command(answering("echo broken >&2; exit 3"), "--join", code))
        self.assertEqual(
            (done.returncode, done.stderr),
            (1, "broken\nwarren: the bot exited with status 3 during the game\n"),
        )
        person.until("seat", change="left", name="ada")

        bot = self.spawn(*self.command("setsid sleep 600 & echo $! >&2; wait", "--join", code))
        daemon = int(Stream(bot.stderr).until("\n"))
        bot.send_signal(signal.SIGINT)
        self.assertEqual(bot.wait(PATIENCE), -signal.SIGINT)
        self.assertFalse(is_running(daemon))
        person.until("seat", change="left", name="ada")

        bot = self.spawn(*self.command("echo $$ >&2; exec sleep 600", "--join", code))
        program = int(Stream(bot.stderr).until("\n"))
        person.do("kick ada")
        self.assertEqual(bot.wait(PATIENCE), 1)
        wait_for(lambda: not is_running(program), lambda: "the program's end")

    def test_a_bad_line_ends_it_and_is_named(self):
        self.start()
        for program, words in (
            (always("north"), "no move 'north'"),
            (answering("echo \"{'move': 'up'}\""), "is not JSON"),
            ("cat /dev/zero", "at most 4096 bytes"),
        ):
            done = run(*self.command(program, "--game", "line"))
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stderr, f"^warren: the bot sent a bad line. .*{words}.*\n$")

    def test_it_may_answer_with_a_command_and_exit_after_its_last_move(self):
        self.start()
        steps = '{"move": "right"}', '{"do": "undo"}', *['{"move": "right"}'] * 3
        program = "".join(f"{answering('break')}; echo '{step}'; " for step in steps)
        done = run(*self.command(program, "--game", "line"))
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertIn("ada won the game.", done.stdout)

    def test_mistakes_are_named(self):
        self.start()
        for options, words in (
            ((), "--game GAME or --join CODE"),
            (("--game", "nothing"), "no game called 'nothing'"),
            (("--join", "AAAAA"), "AAAAA"),
            (("--game", "line", "--mode", "race"), "--mode requires --rival"),
            (("--game", "line", "--rival", "fierce"), "easy,hard"),
        ):
            self.assert_fails(run(*self.command("cat", *options)), 2, words)

    def test_another_kind_of_server_is_named(self):
        for said, words in (
            ("SSH-2.0-Other\r\n", "not a Warren server"),
            ("Warren 0.1.0\r\nwarren> There is no command 'json'.\n", "too old for bots"),
            (
                "Warren 0.1.0\r\nwarren> \n" + json.dumps({"type": "event"}) + "\n<html>\n",
                "broke the protocol",
            ),
        ):
            with socket.create_server(("127.0.0.1", 0)) as listener:
                address = f"127.0.0.1:{listener.getsockname()[1]}"
                bot = self.spawn(WARREN, "bot", address, "--game", "line", "--run", "cat")
                with listener.accept()[0] as peer:
                    peer.sendall(said.encode())
                    self.assertIn(words, Stream(bot.stderr).to_end())
                self.assertEqual(bot.wait(PATIENCE), 1)


if __name__ == "__main__":
    unittest.main()
