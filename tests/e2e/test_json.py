"""The JSON dialect, by each way in."""

import json
import re
import socket
import unittest

from harness import DEMO, ROOT, WARREN, Stream, TestCase, run
from json_client import DOWN, SCHEMA, JsonClient, checked, jsonschema
from ways_in import WebSocket, ssh

GAMES = {
    "line.txt": "1 4\n\nA B 0 0\nI 0 3\n",
    "yard.txt": "# The yard\n5 9\n\nA B 0 0\nB 1 3\nE 0 2\nE 1 0\nI 0 8\nI 4 0\nP 0 1\n",
    "duel.txt": "2 5\n\nA B 0 0\nE 1 0\nI 0 4\n",
    "rooms.txt": "5 9\n2\nfirst\nsecond\n",
    "first": "0\n2 3\nright\nM 5 5\nM 8 9\nB 1 3 2\nI 1 2 4\nP 0 right 1 up\nN 9\n",
    "second": "0\n1 1\nright\nM 3 5\nI 0 1 2\nN 4\n",
}


class JsonCase(TestCase):
    def start(self, *options):
        for name, text in GAMES.items():
            self.write(f"games/{name}", text)
        self.host = self.server("--games", self.folder / "games", "--max-per-address", 0, *options)
        return self.host

    def bot(self):
        return JsonClient(self.client(self.host))


class Playing(JsonCase):
    def test_orbs_as_data(self):
        self.start()
        bot = self.bot()
        self.assertEqual(bot.do("play yard")["room"]["seat"], 1)
        self.assertEqual(bot.kinds(), ["entered", "level", "state", "reply"])
        level, state = bot.last["level"], bot.last["state"]
        self.assertEqual(
            [level[name] for name in ("kind", "title", "height", "width")], ["orbs", "The yard", 5, 9]
        )
        self.assertEqual(level["buildings"], [{"y": 1, "x": 3, "height": 4, "width": 6}])
        self.assertEqual(state["items"], [{"y": 0, "x": 8}, {"y": 4, "x": 0}])
        self.assertEqual((state["seq"], state["orbs"], len(state["enemies"])), (0, [{"y": 0, "x": 1}], 2))

        self.assertEqual(bot.move("right")["you"]["power"], 7)
        self.assertEqual(bot.kinds(), ["state", "reply"])
        state = bot.move("right", "up")
        self.assertEqual([state["you"][name] for name in ("y", "x", "power", "score")], [0, 2, 5, 1])
        self.assertEqual((state["seq"], state["moves"], state["orbs"]), (3, 3, []))
        self.assertEqual(state["enemies"], [{"y": 1, "x": 0}])

        state = bot.move("up", "left", "left", "up", "down")
        self.assertEqual((state["outcome"], state["you"]["status"]), ("lost", "dead"))
        self.assertEqual(bot.kinds(), ["state", "results", "left", "reply"])
        self.assertEqual(bot.ask(move="up")["error"]["code"], "not_playing")

    def test_portals_as_data(self):
        self.start()
        bot = self.bot()
        bot.do("play rooms")
        level = bot.last["level"]
        self.assertEqual([(each["height"], each["width"]) for each in level["segments"]], [(5, 5), (8, 9)])
        self.assertEqual(level["buildings"], [{"segment": 1, "y": 3, "x": 2, "height": 4, "width": 6}])
        self.assertEqual(
            [list(end.values()) for end in level["portals"]],
            [[0, "right", 2, 4, 1, 1, 4, "down"], [1, "up", 0, 4, 0, 2, 3, "left"]],
        )
        # A move that changes nothing still gets a state, or a bot would wait for ever.
        self.assertEqual(bot.move("down")["seq"], 1)
        state = bot.move("up")
        self.assertEqual([state["you"][name] for name in ("segment", "y", "x", "facing")], [1, 1, 4, "down"])
        self.assertEqual((state["moves_left"], state["items"]), (8, [{"segment": 1, "y": 2, "x": 4}]))
        bot.move("up")
        self.assertEqual((bot.kinds(), bot.last["level"]["level"]), (["level", "state", "reply"], 2))
        bot.do("undo")
        self.assertEqual((bot.kinds(), bot.last["level"]["level"]), (["level", "state", "reply"], 1))
        self.assertEqual(bot.do("hint")["hint"], {"kind": "best", "move": "up", "moves": 1})
        bot.do("retry")
        bot.do("restart")
        state = bot.move("up", "up", "up")
        self.assertEqual((state["outcome"], state["items"]), ("won", []))
        bot.do("play rooms")
        self.assertEqual(bot.move("quit")["outcome"], "quit")

    def test_versus_with_a_person_and_a_watcher(self):
        self.start()
        bot, watcher, person = self.bot(), self.bot(), self.client(self.host)
        bot.do("name ada")
        code = bot.do("host duel versus")["room"]["code"]
        self.assertIn("1 ada (bot) (host)", person.send(f"name bo\njoin {code}\n").until("Waiting for"))
        self.assertIsNone(watcher.do(f"watch {code}")["room"]["seat"])
        self.assertEqual([seat["bot"] for seat in watcher.do("who")["room"]["seats"]], [True, False])
        person.send('say "hi" \\ é\n')
        self.assertEqual(bot.until("chat")["message"], '"hi" \\ é')

        bot.do("start")
        self.assertEqual(bot.last["state"]["you"]["status"], "ready")
        self.assertEqual(bot.move("down")["you"]["status"], "dead")
        self.assertEqual(bot.ask(move="up")["error"]["code"], "cannot_move")
        watcher.do("follow bo")
        self.assertEqual(watcher.last["state"]["you"]["name"], "bo")
        person.send("ddd\n")
        players = bot.until("results")["players"]
        self.assertEqual(
            [(each["name"], each["outcome"]) for each in players], [("bo", "won"), ("ada", "lost")]
        )
        state = bot.last["state"]
        self.assertEqual(
            (state["outcome"], state["rivals"][0]["x"], state["rivals"][0]["score"]), ("lost", 4, 1)
        )
        watcher.until("results")
        self.assertEqual(watcher.last["state"]["outcome"], "won")
        self.assertIn({"name": "bo", "wins": 1}, bot.do("who")["room"]["tally"])

    def test_a_racer_s_outcome_is_settled_at_its_own_finish(self):
        self.start()
        first, second = self.bot(), self.bot()
        second.do("join " + first.do("host line race")["room"]["code"])
        first.do("start")
        self.assertEqual(first.move("right", "right", "right")["outcome"], "won")
        self.assertEqual(second.move("right")["outcome"], "playing")
        state = second.move("right", "right")
        self.assertEqual((state["outcome"], state["you"]["status"]), ("lost", "finished"))
        self.assertEqual([each["place"] for each in first.until("results")["players"]], [1, 2])


class Commands(JsonCase):
    def test_every_command_answers_with_data(self):
        self.start("--allow-publishing")
        bot, other, used = self.bot(), self.bot(), set()

        def do(command, who=bot):
            offered.update(each["command"] for each in who.do("help")["commands"])
            used.add(command if command == "play now" else command.split()[0])
            return who.do(command)

        offered = set()
        self.assertEqual({game["name"] for game in do("games")["games"]}, {"line", "yard", "duel", "rooms"})
        self.assertEqual(do("name ada")["name"], "ada")
        key = do("claim")["key"]
        self.assertEqual(do("login " + do("link")["code"], other)["name"], "ada")
        self.assertEqual([each["in_use"] for each in do("devices")["keys"]], [True, False])
        do("revoke 2")
        self.assertRegex(other.until("logged_out")["name"], "^guest")
        self.assertRegex(do("logout")["name"], "^guest")
        self.assertEqual(do(f"login {key}"), {**bot.last["reply"], "name": "ada", "key": None})
        do("name bo", other)

        do("play line")
        do("hint"), bot.move("right"), do("undo"), do("retry"), do("restart"), do("leave")
        do("play line")
        bot.move("up", "right", "right", "right")
        won = bot.last["results"]["run"]
        self.assertEqual(do("runs")["runs"][0]["run"], won)
        table = do("top line")
        self.assertEqual((table["par"], table["scores"][0]["moves"], table["scores"][0]["run"]), (3, 4, won))
        review = do("review")
        self.assertEqual(
            [(each["move"], each["cost"], each["better"]) for each in review["findings"]], [(1, 1, "right")]
        )
        self.assertIn({"name": "line", "mark": "won", "best": 4, "par": 3}, do("progress")["progress"])
        saved = self.write("saved.run", "\n".join(do(f"export {won}")["lines"]) + "\n")
        self.assertIn("You have won", run(WARREN, "replay", saved).stdout)

        do(f"replay {won}"), do("pause"), do("speed 32"), do("back 9"), do("next 2")
        self.assertEqual((bot.last["state"]["step"], bot.last["state"]["you"]["x"]), (2, 1))
        do("go")
        if bot.last["state"]["step"] < 4:
            bot.until("state", step=4)
        do("back"), do("takeover")
        self.assertEqual(bot.move("right")["outcome"], "won")
        for command in "ghost line", "daily", "ladder", "practise rooms 1", "try line race":
            self.assertTrue(do(command)["room"]["playing"])
            do("leave")

        for text in "1 3\n\no O 0 0\n", "I 0 2\n":
            self.assertTrue(bot.ask(file="game.txt", text=text)["ok"])
        self.assertEqual(do("publish mine")["publication"]["par"], 2)
        self.assertEqual([each["name"] for each in do("published")["published"]], ["by/ada/mine"])
        self.assertEqual(do("unpublish mine")["name"], "by/ada/mine")
        self.assertEqual(bot.refusal("edit"), "needs_screen")
        drawing = self.client(self.host).send(f"login {key}\nprotocol 1\n\x09\1\1\0\4edit\0\2\2d\2\2 ")
        drawing.until("saved")
        do("discard " + do("drafts")["drafts"][0]["code"])

        room = do("host line coop")["room"]
        self.assertEqual(do("rooms", other)["rooms"][0]["code"], room["code"])
        self.assertIn(room["code"], [each["room"] for each in do("who", other)["people"]])
        self.assertTrue(do("lock")["room"]["locked"])
        self.assertEqual(other.refusal("join " + room["code"]), "room_locked")
        self.assertEqual(bot.until("knock")["name"], "bo")
        do("admit bo")
        do("watch " + other.until("admitted")["code"], other)
        do("join " + room["code"], other)
        do("unlock"), do("mute bo"), do("unmute bo"), do("say hello")
        self.assertEqual(do("game duel versus")["room"]["mode"], "versus")
        self.assertEqual(other.until("room", change="next_game")["room"]["game"], "duel")
        do("kick bo")
        self.assertEqual(other.until("left")["why"], "kicked")
        self.assertTrue(do("bot hard")["room"]["seats"][1]["computer"])
        watcher = JsonClient(self.client(self.host, source="127.0.0.2"))
        do("watch " + room["code"], watcher)
        self.assertTrue(do("start")["room"]["playing"])
        do("follow 2", watcher)
        do("resume " + room["token"], self.bot())
        self.assertIn("resumed", bot.until("goodbye")["text"])
        self.assertEqual(do("play now", other)["room"]["mode"], "versus")
        self.host.admin("announce", "Lunch")
        self.assertEqual(other.until("announcement")["message"], "Lunch")
        do("quit", other)
        self.assertEqual([checked(line)["event"] for line in other.stream.to_end().splitlines()], ["goodbye"])
        self.assertEqual(offered - used, {"help"})

    def test_bad_requests_get_a_code_and_the_connection_lives_on(self):
        self.start()
        bot = self.bot()
        for line, code, named in (
            ("play line", "bad_json", None),
            ('{"do": "games"} {}', "bad_json", None),
            ('{"do": "\\ud800"}', "bad_json", None),
            ("[1]", "bad_request", None),
            ('{"id": 1}', "bad_request", 1),
            ('{"id": [], "do": "who"}', "bad_request", None),
            ('{"id": 1e999, "do": "who"}', "bad_request", None),
            ('{"id": 2.5, "move": 1}', "bad_request", 2.5),
            ('{"id": "a", "do": "who", "move": "up"}', "bad_request", "a"),
            ('{"id": 3, "do": "say a\\nb\\u001b"}', "bad_request", 3),
            ('{"id": 4, "do": "fly"}', "unknown_command", 4),
            ('{"id": 4, "do": ""}', "unknown_command", 4),
            ('{"id": 5, "move": "sideways"}', "unknown_move", 5),
            ('{"id": 6, "move": "up"}', "not_playing", 6),
            ('{"id": 7, "do": "undo"}', "wrong_place", 7),
            ('{"id": 8, "do": "host line"}', "bad_arguments", 8),
            ('{"id": 9, "do": "play nothing"}', "no_such_game", 9),
            (json.dumps({"id": 10, "do": "say " + "x" * 1000}), "too_long", 10),
            ('{"do": "who"}'.ljust(4097), "too_long", None),
            ("x" * 300_000, "too_long", None),
            ('{"do": "who", "x": ' + "[" * 8 + "]" * 8 + "}", "too_deep", None),
        ):
            reply = bot.raw(line)
            self.assertEqual((reply["error"]["code"], reply["id"]), (code, named), line[:50])
        bot.stream.socket.sendall(b'{"do": "say \xff\xfb\x00"}\n')
        self.assertEqual(bot.until("reply")["error"]["code"], "bad_json")
        for line in (
            '\r\n\n{"do": "who"}\r',
            '{"do": "who"}'.ljust(4096),
            '{"do": "/who", "x": [[[[[[[]]]]]]]}',
        ):
            self.assertTrue(bot.raw(line)["ok"])

    def test_requests_sent_together_are_answered_in_order_before_the_end(self):
        client = self.client(self.start())
        wishes = [{"do": "play line"}, *[{"move": "right"}] * 4, {"do": "top line"}]
        client.send("json 1\r\n" + "\n".join(json.dumps({"id": n, **wish}) for n, wish in enumerate(wishes)))
        client.socket.shutdown(socket.SHUT_WR)
        client.until("warren> \r\n")
        replies = [each for each in map(checked, client.to_end().splitlines()) if each["type"] == "reply"]
        self.assertEqual([(each["id"], each["ok"]) for each in replies], [(n, n != 4) for n in range(6)])

    def test_the_schema_is_sound_and_has_every_code(self):
        jsonschema.Draft202012Validator.check_schema(SCHEMA)
        for wrong in {"type": "state"}, {"type": "reply", "id": 1, "ok": True, "new": 1}:
            self.assertFalse(DOWN.is_valid(wrong))
        codes = re.findall(r'case \w+:\s+return "(\w+)"', (ROOT / "server/ui/json/errors.cpp").read_text())
        self.assertEqual(len(set(codes)), len(codes))
        self.assertLess(set(codes), set(SCHEMA["$defs"]["error_code"]["enum"]))

    def test_the_manual_s_messages_fit_the_schema(self):
        lines = re.findall(r'(?m)^\{"type".*\}$', (ROOT / "docs/bots.md").read_text())
        self.assertLessEqual({"level", "state", "reply", "event"}, {checked(line)["type"] for line in lines})


class WaysIn(JsonCase):
    def win(self, bot):
        bot.do("play line")
        self.assertEqual(bot.move("right", "right", "right")["outcome"], "won")

    def by_ssh(self, *command, first="", switches=False):
        process = self.spawn(*ssh(self.host), *command)
        process.stdin.write(first.encode())
        return JsonClient(Stream(process.stdout), lambda text: process.stdin.write(text.encode()), switches)

    def test_ssh_and_the_websocket(self):
        self.start("--web-port", 0, "--ssh-port", 0)
        web = WebSocket(self.host.web_port)
        self.addCleanup(web.socket.close)
        self.win(JsonClient(web))
        self.win(self.by_ssh("json", "1"))
        self.win(self.by_ssh(switches=True))

    def test_a_password_comes_first(self):
        self.start("--ssh-port", 0, "--password-file", self.write("password", "sesame\n"))
        self.win(JsonClient(self.client(self.host).send("sesame\n")))
        self.win(self.by_ssh("json", "1", first="sesame\n"))
        self.assertIn("Wrong password", self.client(self.host).send("json 1\n").to_end())

    def test_other_versions_and_clients_are_told_how(self):
        self.client(self.start()).send("json 2\n").until("Bots send the line 'json 1'")
        self.assertIn("Bots send", run(WARREN, "play", DEMO, keys="/json 1\n").stderr)

    def test_a_stop_says_goodbye(self):
        self.start()
        bot = self.bot()
        self.host.process.terminate()
        self.assertEqual(bot.until("goodbye")["text"], "The server is shutting down.")
        bot.stream.socket.close()
        self.assertEqual(self.host.process.wait(), 0)


if __name__ == "__main__":
    unittest.main()
