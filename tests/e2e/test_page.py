"""The page, in a real Chromium: at a phone's size with touch, and at a desktop's with keys and a mouse."""

import re
import signal
import unittest
from urllib.parse import parse_qs, urlsplit

from browser import DESKTOP, PHONE, SIDEWAYS, Browser
from harness import DEMO_WIN_ON_SCREEN, ROOT, WANDER, TestCase, run, wait_for
from selenium.webdriver import Keys

# The player starts at row 2, column 1, and wins by going right, up, right and down.
LANE = "3 12\n\no O 1 0\nI 1 1\nI 0 2\nI 1 2\nE 2 0\n"
# Long enough to walk along without winning.
ROAD = "3 20\n\no O 1 0\nI 0 19\n"

# What sticks out of the window, or out of its own box.
OVERFLOWS = """
return [...document.querySelectorAll("html, header *, main, main *, dialog *")].filter((each) => {
  const box = each.getBoundingClientRect();
  const scrolls = each.closest("#menu *, #chat *, #hints *, dialog *");
  const isOutside = box.left < -1 || box.right > innerWidth + 1 || (!scrolls && box.bottom > innerHeight + 1);
  const spills = each.matches("html, #menu, .hint, .stat") && each.scrollWidth > each.clientWidth + 1;
  return box.width > 0 && (isOutside || spills);
}).map((each) => each.outerHTML.slice(0, 100));
"""
# A colour from each cell of a board that is shown whole.
COLOURS = """
const [rows, columns] = arguments;
const board = document.getElementById("board");
const side = Math.min(64, board.width / (columns + 1), board.height / (rows + 1));
const [left, top] = [(board.width - columns * side) / 2, (board.height - rows * side) / 2];
const pen = board.getContext("2d");
const at = (y, x) => pen.getImageData(left + (x + 0.7) * side, top + (y + 0.75) * side, 1, 1).data.join();
return Array.from({length: rows}, (_, y) => Array.from({length: columns}, (_, x) => at(y, x)));
"""
# Whether the first element with that text is wholly within the menu's window.
IS_IN_VIEW = """
const wanted = [...document.querySelectorAll("#rows > *")].find((each) => each.innerText.includes(arguments[0]));
const [box, frame] = [wanted, document.getElementById("menu")].map((each) => each.getBoundingClientRect());
return box.top >= frame.top && box.bottom <= frame.bottom;
"""
IS_MAGNIFIER_CLEAR = """
const board = document.getElementById("board");
const [frame, box] = [board, document.getElementById("zoom")].map((each) => each.getBoundingClientRect());
const under = board.getContext("2d").getImageData(box.x - frame.x, box.y - frame.y, box.width, box.height);
return board.width === board.clientWidth && under.data.every((value) => value === 0);
"""
SPEAK_AS_AN_OLD_PAGE = """
window.isOld = true;
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (bytes) {
  send.call(this, new TextDecoder().decode(bytes).replace("protocol page-", "protocol old-"));
};
"""
BYTE_BY_BYTE = """
return import("./wire.js").then(({Splitter, message}) => {
  const splitter = new Splitter();
  const stream = arguments[0].flatMap((text) => [...message([0x110001, text])]);
  const messages = stream.flatMap((byte) => [...splitter.feed(Uint8Array.of(byte))]);
  return messages.map((wire) => [wire.number(), wire.text()]);
});
"""


class Page(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.page = Browser()
        cls.addClassCleanup(cls.page.close)

    def start(self, device, query="", *options, games=None):
        self.write("games/lane.txt", LANE)
        self.options = ("--games", games or self.write("games/road.txt", ROAD).parent, *options)
        self.running = self.server("--web-port", 0, *self.options)
        self.url = f"http://127.0.0.1:{self.running.web_port}/"
        # An earlier test's server may have had this port.
        self.page.devtools("Storage.clearDataForOrigin", origin=self.url, storageTypes="local_storage")
        self.page.become(device)
        self.page.open(self.url + query)
        return self.page

    def restart(self):
        self.running.process.wait()
        old = self.running
        self.running = self.server("--web-port", old.web_port, "--data", old.data, *self.options)

    def tearDown(self):
        self.page.open("about:blank")
        self.assertEqual(self.page.errors(), [])

    def reaches(self, row, column):
        wait_for(lambda: self.page.place() == (row, column), self.page.place)

    def has_query(self, query):
        driver = self.page.driver
        wait_for(lambda: urlsplit(driver.current_url).query == query, lambda: driver.current_url)

    def host(self, game, mode):
        """Returns a netcat player who hosts that, and the room's code."""
        friend = self.client(self.running).send(f"name ann\nhost {game} {mode}\n")
        return friend, re.search(r"Room (\w{5})\.", friend.until("resume "))[1]

    def copied(self, label):
        """What that button puts on the clipboard."""
        self.page.tap(label)
        self.page.shows("Copied")
        self.page.tap("talk")
        wait_for(lambda: self.page.script("return document.activeElement.id") == "answer", self.page.text)
        self.page.press(Keys.CONTROL, "v")
        pasted = self.page.script("return document.activeElement.value")
        self.page.tap("Cancel")
        return pasted

    def fits_every_window(self):
        for device in (SIDEWAYS, DESKTOP, PHONE):
            self.page.become(device)
            self.assertEqual(self.page.script(OVERFLOWS), [], device)

    def test_a_phone_wins_by_swipes_and_the_pad_and_opens_the_replay(self):
        page = self.start(PHONE)
        page.tap("lane")
        page.shows("Score: 0", "Items remaining: 3")
        self.has_query("play=lane")
        page.swipe("down")
        page.shows("You have died.", "Back to the menu")
        page.tap("undo")
        self.reaches(2, 1)
        page.swipe("right")
        page.shows("Score: 1")
        page.tap("up")
        self.reaches(1, 2)
        page.swipe("right")
        # The ending's buttons take the pad's place, and lifting the finger must not press one.
        page.hold("down", until="You have won.")
        self.fits_every_window()

        page.tap("Share")
        page.shows("Watch the replay")
        link = re.search(r"http\S+\?replay=\w+", page.text("dialog"))[0]
        page.tap("Done")
        self.assertNotIn("To watch it", page.text())
        page.tap("replay")
        page.shows("Replay of lane")
        page.tap("Back")
        page.shows("You have won.")
        page.tap("Back")
        self.assertNotIn("Go back to", page.shows("choose a game"))
        page.open(link)
        page.shows("Replay of lane", "the end", "Score: 3")
        page.tap("step Left")
        page.shows("Score: 2")
        self.fits_every_window()

    def test_a_desktop_wins_by_keys_and_reaches_the_menus_by_mouse(self):
        page = self.start(DESKTOP, "?play=demo_game1", games=ROOT / "game_files")
        page.shows("Level: 1")
        self.assertIn("Moves remaining: ", page.text("[role=status]"))
        page.tap("help")
        page.shows("How to play portals", "a portal to another wall")
        self.fits_every_window()
        page.become(DESKTOP)
        page.press(Keys.ESCAPE, Keys.ARROW_LEFT, DEMO_WIN_ON_SCREEN[1:].replace("\r", Keys.ENTER))
        page.shows("You won the game.")
        page.press(Keys.ENTER)
        page.shows("choose a game")
        self.fits_every_window()
        page.become(DESKTOP)
        page.press(Keys.HOME, Keys.ARROW_DOWN, Keys.ENTER, Keys.ARROW_DOWN)
        wait_for(lambda: page.text(":focus").startswith("Open rooms"), page.text)

    def test_a_guest_reviews_a_win_and_keeps_its_mark_through_a_reload(self):
        page = self.start(DESKTOP)
        page.shows("Welcome!", "orbs, 3x12")
        self.assertTrue(page.script("return document.querySelector('#preview canvas').offsetWidth"))
        page.become(PHONE)
        page.tap("lane")
        page.shows("Score: 0")
        page.press("awdsdw")
        page.shows("You have won.")
        page.tap("review")
        page.shows("1 of 2: move 1 cost 1", "yours")
        self.fits_every_window()
        page.tap("moves Right")
        page.shows("2 of 2: move 2 cost 2")
        page.tap("Back")
        page.tap("next game")
        self.has_query("play=road")
        page.tap("Back")
        page.shows("1 of 2 games won, 0 at par")
        page.driver.refresh()
        page.shows("1 of 2 games won", "won in")

    def test_a_friend_opens_the_link_of_a_ladder_puzzle_and_races_the_ghost(self):
        page = self.start(PHONE)
        page.tap("Endless ladder")
        page.shows("Items remaining")
        name = parse_qs(
            urlsplit(wait_for(lambda: "?" in (url := page.driver.current_url) and url, page.text)).query
        )["play"][0]
        page.press(WANDER)
        if "How to play" in page.when(lambda shown: "How to play" in shown or "does nothing" in shown):
            page.press("qq")
        link = re.search(r"http\S+\?ghost=\w+", page.shows("You stay on rung 1."))[0]
        self.fits_every_window()
        page.open(link)
        page.shows(f"{name}, race", "ghost1")

    def test_the_board_is_drawn_in_both_themes(self):
        def cells():
            return page.script(COLOURS, 3, 12)

        page = self.start(DESKTOP, "?play=lane")
        page.shows("Score: 0")
        before = wait_for(lambda: (drawn := cells())[1][0] != drawn[1][4] and drawn, cells)
        player, item, enemy, floor = before[1][0], before[1][1], before[2][0], before[1][4]
        self.assertEqual(len({player, item, enemy, floor}), 4)
        page.press("d")
        wait_for(lambda: cells()[1][:3] == [floor, player, item], cells)
        page.tap("Light or dark")
        other = wait_for(lambda: cells()[1][4] != floor and cells()[1][4], cells)
        page.driver.refresh()
        wait_for(lambda: cells()[1][4] == other, cells)

    def test_text_stays_text(self):
        page = self.start(PHONE)
        friend, code = self.host("road", "coop")
        page.open(f"{self.url}?join={code}")
        page.tap("talk")
        markup = "<img src=x onerror=alert(1)> <b>é</b> 日本語"
        page.answer(markup)
        friend.until(markup)
        friend.send("say </p><script>alert(2)</script> &amp;\n")
        wait_for(lambda: "</p><script>alert(2)</script> &amp;" in page.text("[role=log]"), page.text)
        self.assertIn(markup, page.text("[role=log]"))
        self.assertEqual(page.script("return document.querySelectorAll('main img, main script').length"), 0)

        # Keys that are pressed before the field has opened are part of the line.
        self.running.process.send_signal(signal.SIGSTOP)
        page.press("tearly ")
        self.running.process.send_signal(signal.SIGCONT)
        wait_for(lambda: page.script("return document.activeElement.value") == "early ", page.text)
        self.fits_every_window()
        page.answer("and late")
        friend.until("early and late")

    def test_the_seat_outlasts_a_reload_and_a_crash_and_no_key_counts_twice(self):
        page = self.start(DESKTOP, "?play=road")
        page.shows("Score: 0")
        page.press("dd")
        self.reaches(2, 3)
        page.driver.refresh()
        page.shows("Score: 0")
        self.assertEqual(page.place(), (2, 3))

        # One key is sent and never read, and one is pressed with no connection.
        self.running.process.send_signal(signal.SIGSTOP)
        page.press("d")
        self.running.kill()
        page.shows("Reconnecting", "Your place is kept.")
        page.press("d")
        self.restart()
        page.when(lambda text: "Reconnecting" not in text)
        page.press("s")
        self.reaches(3, 3)
        self.assertEqual(page.driver.current_url, self.url + "?play=road")

        token = page.script("return Object.values(localStorage).join()").split()[0]
        self.client(self.running).send(f"resume {token}\n").until("Enter input")
        page.shows("resumed from another connection")
        page.tap("Connect again")
        page.shows("Score: 0")
        self.assertEqual(page.place(), (3, 3))

    def test_it_outlasts_an_upgrade_and_a_full_server_and_keeps_a_draft(self):
        page = self.start(DESKTOP, "?play=road", "--max-players", 1)
        page.shows("Score: 0")
        page.press("d")
        self.reaches(2, 2)
        page.script(SPEAK_AS_AN_OLD_PAGE)
        self.running.kill()
        self.restart()
        wait_for(lambda: page.script("return !window.isOld"), page.text)
        page.shows("Score: 0")
        page.press("t")
        wait_for(lambda: page.script("return document.activeElement.id") == "answer", page.text)
        page.press("half a line")

        # It cannot come back before someone else has taken the only place.
        page.script(
            "window.Real = WebSocket; WebSocket = function () { return new Real(`ws://${location.host}/nowhere`); }"
        )
        self.running.kill()
        self.restart()
        other = self.client(self.running)
        other.until("warren> ")
        page.script("WebSocket = Real")
        page.shows("This server is full", "Reconnecting")
        other.socket.close()
        page.when(lambda text: "Reconnecting" not in text)
        self.assertEqual(page.place(), (2, 2))
        page.press("t")
        wait_for(lambda: page.script("return document.activeElement.value") == "half a line", page.text)

    def test_a_phone_that_wakes_notices_a_dead_connection(self):
        page = self.start(PHONE, "?play=road")
        page.shows("Score: 0")
        page.swipe("right")
        self.reaches(2, 2)
        self.running.process.send_signal(signal.SIGSTOP)
        self.addCleanup(self.running.process.send_signal, signal.SIGCONT)
        # The page's clock runs fast, so that the test need not wait out its patience.
        page.script(
            "window.usual = setTimeout; setTimeout = (act, time) => usual(act, time / 50);"
            "document.dispatchEvent(new Event('visibilitychange')); setTimeout = usual"
        )
        page.shows("Reconnecting")
        self.running.process.send_signal(signal.SIGCONT)
        page.when(lambda text: "Reconnecting" not in text)
        page.swipe("right")
        self.reaches(2, 3)

    def test_a_finger_that_stays_on_the_pad_repeats(self):
        page = self.start(PHONE, "?play=road")
        page.shows("Score: 0")
        x, y = page.find("right")
        page.devtools("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        wait_for(lambda: page.place()[1] > 3, page.place)
        page.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def test_the_key_is_kept_until_logging_out(self):
        page = self.start(PHONE)
        page.tap("Your name")
        page.tap("Claim my name")
        page.answer("guest12")
        wait_for(lambda: page.text("#caption"), page.text)
        self.assertEqual(page.script("return document.activeElement.value"), "guest12")
        page.press(Keys.BACKSPACE * 7)
        page.answer("zoe")
        key = re.search(r"login (\S{20,})", page.shows("The name zoe is yours."))[1]
        self.fits_every_window()
        page.driver.refresh()
        page.shows("choose a game, zoe")
        self.assertNotIn(key, page.driver.current_url + self.running.log.read_text())

        page.tap("Your name and devices")
        page.tap("Log out")
        page.tap("yes")
        page.shows("choose a game, guest")
        self.assertNotIn(key, page.script("return JSON.stringify(localStorage)"))

    def test_a_page_that_is_left_lets_go_of_its_name(self):
        page = self.start(PHONE)
        page.tap("Your name")
        page.tap("Change my name")
        page.answer("zoe")
        page.shows("You are zoe")
        page.open("data:,elsewhere")
        wait_for(lambda: "zoe" not in self.running.admin("who").stdout, lambda: "zoe is still there")
        page.driver.back()
        page.shows("choose a game, zoe")

    def test_back_closes_one_thing_and_asks_before_it_costs_a_game(self):
        page = self.start(PHONE)
        page.tap("Play together")
        page.tap("Host a room")
        page.shows("choose a mode")
        page.driver.back()
        page.shows("Join by code")
        page.tap("Back")
        page.tap("road")
        page.shows("Score: 0")
        page.swipe("right")
        page.tap("menu")
        page.shows("Paused")
        page.driver.back()
        page.shows("Score: 0")
        page.driver.back()
        page.shows("Leave this game?")
        page.tap("no")
        page.shows("Undo")
        wait_for(lambda: page.script("return history.state") == 1, page.text)
        self.has_query("play=road")
        page.driver.back()
        page.tap("yes")
        page.shows("choose a game")
        self.has_query("")
        wait_for(lambda: not page.script("return history.state"), page.text)
        page.driver.back()
        self.assertNotIn(self.url, page.driver.current_url)

    def test_a_guest_takes_a_name_and_back_asks_before_it_costs_a_seat(self):
        page = self.start(SIDEWAYS)
        friend, code = self.host("road", "coop")
        page.open(f"{self.url}?join={code}")
        page.shows("Waiting for ann")
        for text in ("Waiting for ann", "Friends open", "Choose a name"):
            self.assertTrue(page.script(IS_IN_VIEW, text), text)
        page.tap("Choose a name")
        page.answer("zoe")
        page.when(lambda text: "zoe" in text and "Choose a name" not in text)
        page.tap("More...")
        page.tap("Back to the room")
        page.shows("Waiting for ann")
        page.tap("Back")
        page.shows("give up your seat?")
        page.tap("no")
        friend.send("leave\n")
        page.shows("Start the game")
        page.tap("Back")
        page.shows("its link will stop working")
        page.tap("yes")
        page.shows("choose a game")

    def test_results_open_on_the_winner_and_lead_to_the_replay(self):
        self.write("games/field.txt", "9 9\n\no O 4 4\nI 4 5\n")
        page = self.start(PHONE)
        friend, code = self.host("field", "versus")
        page.open(f"{self.url}?join={code}")
        page.shows("Waiting for ann")
        friend.send("bot hard\n" * 6 + "start\n").until("Go!")
        self.assertNotIn("To watch it", page.shows("rematch"))
        self.assertTrue(page.script(IS_IN_VIEW, "won the game"))
        self.fits_every_window()
        page.tap("Watch the replay")
        page.tap("yes")
        page.shows("Replay of field")

    def test_the_home_menu_leads_back_to_kept_seats_and_forgets_a_dead_one(self):
        page = self.start(PHONE, "?play=road")
        page.shows("Score: 0")
        page.swipe("right")
        self.reaches(2, 2)
        page.open(self.url)
        page.tap("Go back to road")
        page.shows("Score: 0")
        self.assertEqual(page.place(), (2, 2))

        token = page.script("return localStorage['warren:/:seats']").split()[0]
        page.open(self.url)
        self.client(self.running).send(f"resume {token}\n/leave\n/who\n").until("lobby")
        page.tap("Go back to road")
        page.shows("No seat is kept")
        page.tap("Go to the menu")
        self.assertNotIn("Go back to", page.shows("choose a game"))

    def test_the_first_game_is_close_up_and_speaks_of_shapes_and_arrows(self):
        page = self.start(PHONE, "?play=learn-orbs", games=ROOT / "game_files")
        self.assertNotIn("$", page.shows("Take each"))
        shapes = page.script("return [...document.querySelectorAll('.glyph')].map((each) => each.ariaLabel)")
        self.assertEqual(shapes, ["item", "orb", "enemy"])
        wait_for(
            lambda: page.script("return document.getElementById('zoom').ariaPressed") == "true", page.text
        )
        wait_for(lambda: page.script(IS_MAGNIFIER_CLEAR), page.text)
        page.tap("hint")
        page.shows("Hint: press \u2192 (right).")

    def test_a_dead_link_says_why_and_offers_a_way_on(self):
        page = self.start(PHONE, "?replay=NOSUCH")
        page.shows("NOSUCH", "Go to the menu")
        page.open(self.url + "?play=<b>nothing")
        page.shows("<b>nothing")
        page.tap("Go to the menu")
        page.shows("choose a game")
        self.has_query("")

        friend, code = self.host("road", "race")
        friend.send("bot\nstart\n").until("Go!")
        page.open(f"{self.url}?join={code}")
        page.tap("Watch instead")
        page.shows("Following ann.")
        self.has_query(f"watch={code}")
        page.open(f"{self.url}?watch={code.lower()}")
        page.tap("bot")
        page.shows("following easybot1")

    def test_a_host_hands_out_the_link_and_plays_versus(self):
        page = self.start(PHONE, games=ROOT / "game_files")
        for label in ("Play together", "Host a room", "versus", "plaza"):
            page.tap(label)
        self.assertNotIn("telnet", page.shows("Friends open"))
        page.tap("From a terminal")
        shown = page.shows("warren connect", "telnet")
        link, code = re.search(r"(http\S+\?join=(\w+))", shown).groups()
        self.fits_every_window()

        self.assertEqual(self.copied("Copy warren"), f"warren connect {self.running.address} --join {code}")
        # Plain HTTP has none, except on the loopback address.
        page.script("delete Navigator.prototype.clipboard")
        self.assertEqual(self.copied("Copy http"), link)

        page.tap("QR code")
        page.shows("Share a link")
        page.screenshot(self.folder / "code.png")
        self.assertEqual(
            run("zbarimg", "--nodbus", "-q", "--raw", self.folder / "code.png").stdout, link + "\n"
        )
        page.tap("Done")

        for number in range(7):
            self.client(self.running).send(f"name a-rather-long-{number}\njoin {code}\n").until("resume ")
        page.when(lambda shown: "a-rather-long-6" in shown and "Add an easy" not in shown)
        page.tap("Start the game")
        page.shows("The game starts in")
        self.assertEqual(page.text("#seats").count("a-rather-long"), 7)
        self.fits_every_window()

        # The server draws this line where it has just drawn the seats.
        page.open(self.url + "?play=demo_game1")
        wait_for(lambda: "Moves remaining" in page.text("#status"), page.text)
        self.fits_every_window()

    def test_a_password_is_asked_for_once(self):
        page = self.start(DESKTOP, "?play=road", "--password-file", self.write("password", "öffne dich\n"))
        page.shows("This server has a password")
        page.answer("sesame")
        page.shows("Wrong password.")
        page.answer("öffne dich")
        page.shows("Score: 0")
        page.driver.refresh()
        page.shows("Score: 0")

    def test_messages_may_be_cut_anywhere(self):
        texts = ["", "é" * 100, "x" * 1000]
        self.assertEqual(
            self.start(DESKTOP).script(BYTE_BY_BYTE, texts), [[0x110001, text] for text in texts]
        )

    def test_a_long_list_goes_on_and_the_page_is_small(self):
        for number in range(130):
            self.write(f"games/many/game{number:03}.txt", LANE)
        page = self.start(PHONE)
        self.assertNotIn("game129", page.shows("game000"))
        page.tap("More")
        page.tap("game129")
        self.has_query("play=many/game129")

        loaded = page.script("return performance.getEntries().filter((each) => each.decodedBodySize)")
        self.assertEqual([each["name"] for each in loaded if not each["name"].startswith(self.url)], [])
        self.assertGreater(len(loaded), 10)
        self.assertLess(sum(each["decodedBodySize"] for each in loaded), 100_000)

    def cell(self, y, x, rows=9, columns=15):
        """Where a cell is, on a board that is shown whole."""
        box = self.page.script("return document.getElementById('board').getBoundingClientRect()")
        side = min(64, box["width"] / (columns + 1), box["height"] / (rows + 1))
        return (
            box["x"] + box["width"] / 2 + (x + 0.5 - columns / 2) * side,
            box["y"] + box["height"] / 2 + (y + 0.5 - rows / 2) * side,
        )

    def paint(self, *cells):
        """With a finger or the mouse, once the board has been drawn and has come to rest."""
        probe = """
            const board = document.getElementById("board"), box = board.getBoundingClientRect();
            return import("./board.js").then(({cellAt}) => arguments[0].map(([x, y]) =>
              cellAt({offsetX: x - box.x, offsetY: y - box.y})).map(({y, x}) => [y, x]))"""
        wanted = [list(cell) for cell in cells]
        points = wait_for(
            lambda: self.page.script(probe, at := [self.cell(*cell) for cell in cells]) == wanted and at,
            self.page.text,
        )
        self.page.touch(*points) if self.page.device.has_touch else self.page.drag(*points)

    def test_two_fingers_move_a_large_board_and_the_buttons_keep_their_places(self):
        def places():
            return page.script(
                "return [...document.querySelectorAll('.hint, #board')].map((each) => { const {x, y} = each.getBoundingClientRect(); return [x, y]; })"
            )

        def column():
            return page.script(
                "return import('./board.js').then(({cellAt}) => cellAt({offsetX: 180, offsetY: 200}).x)"
            )

        self.write("games/wide.txt", "9 60\n\no O 4 0\nI 4 1\n")
        page = self.start(PHONE, "", "--allow-publishing")
        for label in "Make a level", "A copy of", "wide":
            page.tap(label)
        page.shows("par 1")
        before, first = places(), wait_for(lambda: column() > 0 and column(), page.text)
        page.drag_two_fingers((300, 250), (60, 250))
        wait_for(lambda: column() > first + 5, column)
        page.tap("enemy")
        wait_for(lambda: "Enemy" in page.text(".hint.primary"), page.text)
        self.assertEqual(places(), before)
        page.shows("unchanged")
        page.become(SIDEWAYS)
        wait_for(
            lambda: page.script(
                "const {scrollHeight, clientHeight} = document.getElementById('hints'); return scrollHeight <= clientHeight"
            ),
            page.text,
        )

    def test_a_finger_or_a_mouse_paints_and_a_guest_s_draft_outlasts_a_reload(self):
        for device in PHONE, DESKTOP:
            page = self.start(device, "", "--allow-publishing")
            page.tap("Make a level")
            page.tap("A new game of orbs")
            page.shows("Tap or drag")
            self.paint((4, 10))
            page.shows("par 9")
            page.tap("enemy")
            self.paint((0, 8), (8, 8))
            page.shows("the item at 4 10 is shut off")
            self.assertEqual(page.script(OVERFLOWS), [])
            page.tap("undo")
            page.shows("par 9")
            page.tap("move")
            self.paint((4, 10), (4, 3))
            page.shows("par 2")
            page.driver.refresh()
            page.shows("par 2", "not kept")
            page.tap("play")
            page.shows("Score: 0")
            for _ in range(2):
                page.swipe("right")
            page.shows("You won in 2 keys")
            page.tap("editor")
            page.tap("menu")
            page.tap("Title")
            page.answer("<b>Mine</b>")
            page.tap("menu")
            page.tap("Claim a name")
            page.tap("Claim my name")
            page.answer("ann")
            page.tap("Done")
            page.tap("Back")
            page.shows("Draft: saved")
            page.tap("publish")
            page.shows("Publish as")
            page.answer("mine")
            page.shows("Published as by/ann/mine")
            page.open(re.search(r"http\S+", page.text("#rows"))[0])
            page.shows("<b>Mine</b>", "Score: 0")
            self.assertEqual(page.errors(), [])


if __name__ == "__main__":
    unittest.main()
