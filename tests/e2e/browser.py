"""A real Chromium, as a phone with a touch screen or as a desktop.

    browser = Browser()
    self.addCleanup(browser.close)
    browser.become(PHONE)
    browser.open(f"http://127.0.0.1:{server.web_port}/?play=meadow")
    browser.shows("Score: 0")
    browser.swipe("right")
    browser.tap("menu")

Import this before doing anything else: it may start the test again, in another Python.
"""

import os
import shutil
import tempfile
from collections import namedtuple

from harness import need_debian_module, wait_for

webdriver = need_debian_module("selenium.webdriver")
Service = need_debian_module("selenium.webdriver.chrome.service").Service

Device = namedtuple("Device", "width height has_touch")
PHONE = Device(360, 640, True)
SIDEWAYS = Device(640, 360, True)
DESKTOP = Device(1280, 800, False)

FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
)
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

# The middle of the button with that label, once nothing covers it. A whole label wins over a part of one.
FIND_BUTTON = """
const buttons = [...document.querySelectorAll("button:enabled")].filter((each) => each.offsetParent);
const labelOf = (each) => (each.ariaLabel || each.title || each.innerText).toLowerCase();
const wanted = arguments[0].toLowerCase();
for (const button of [
  ...buttons.filter((each) => labelOf(each) === wanted),
  ...buttons.filter((each) => labelOf(each).includes(wanted)),
]) {
  button.scrollIntoView({block: "nearest"});
  const box = button.getBoundingClientRect();
  const middle = [box.x + box.width / 2, box.y + box.height / 2];
  if (button.contains(document.elementFromPoint(...middle))) return middle;
}
"""


class Browser:
    def __init__(self, *flags):
        self.profile = tempfile.TemporaryDirectory()
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        for flag in (*FLAGS, *sandbox, *flags, f"--user-data-dir={self.profile.name}"):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.become(DESKTOP)

    def close(self):
        self.driver.quit()
        self.profile.cleanup()

    def devtools(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def script(self, body, *arguments):
        return self.driver.execute_script(body, *arguments)

    def become(self, device, scale=1):
        self.device = device
        self.devtools(
            "Emulation.setDeviceMetricsOverride",
            width=device.width,
            height=device.height,
            deviceScaleFactor=scale,
            mobile=device.has_touch,
        )
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=device.has_touch)

    def open(self, url):
        # The page that is open may be about to step back in its history, which would cancel this.
        self.script("history.go = () => {}")
        self.driver.get(url)

    def text(self, selector="body"):
        """What can be seen there, with each run of white space as one space."""
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.innerText).join(' ')"
        return " ".join(self.script(script, selector).split())

    def when(self, condition):
        return wait_for(lambda: condition(text := self.text()) and (text or True), self.text)

    def shows(self, *texts):
        return self.when(lambda shown: all(text in shown for text in texts))

    def place(self):
        """The row and column, from 1, of the player whom the board follows."""
        words = self.script("return document.getElementById('board').ariaLabel").split()
        return int(words[1].rstrip(",")), int(words[3].rstrip(":"))

    def find(self, label):
        """Waits for a button with that text, and returns its middle."""
        return wait_for(lambda: self.script(FIND_BUTTON, label), lambda: f"no {label!r} in {self.text()}")

    def tap(self, label):
        """With a finger or the mouse."""
        x, y = self.find(label)
        if self.device.has_touch:
            self.touch((x, y))
        else:
            self.drag((x, y))

    def drag(self, first, *others):
        steps = ("mousePressed", first), *(("mouseMoved", point) for point in others)
        for kind, (x, y) in (*steps, ("mouseReleased", steps[-1][1])):
            self.devtools("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def hold(self, label, until):
        """Keeps a finger on that button until the page shows that text."""
        x, y = self.find(label)
        self.devtools("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.shows(until)
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def swipe(self, direction):
        box = self.script("return document.getElementById('board').getBoundingClientRect()")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        across, down = STEPS[direction]
        self.touch((x, y), (x + 60 * across, y + 60 * down))

    def touch(self, *points):
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y}])
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def drag_two_fingers(self, start, end):
        for kind, (x, y) in ("touchStart", start), ("touchMove", end):
            fingers = [{"x": x, "y": y + 30 * finger, "id": finger} for finger in range(2)]
            self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def press(self, *keys):
        """Characters, or members of selenium's `Keys`."""
        self.driver.switch_to.active_element.send_keys(*keys)

    def answer(self, text):
        """Waits for a text field, fills it as an input method does, and presses Enter."""
        wait_for(lambda: self.script("return document.activeElement.tagName") == "INPUT", self.text)
        self.devtools("Input.insertText", text=text)
        self.press(webdriver.Keys.ENTER)

    def errors(self):
        """The console's since the last call, which include breaches of the content security policy."""
        messages = [entry["message"] for entry in self.driver.get_log("browser")]
        return [message for message in messages if "WebSocket connection to" not in message]

    def screenshot(self, path):
        self.driver.save_screenshot(str(path))
