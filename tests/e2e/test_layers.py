"""Includes follow the layers that docs/architecture.md draws."""

import re
import unittest

from harness import ROOT

GAME = ("common/", "server/game/")
SESSION = (*GAME, "server/session/")
DIALECT = (*SESSION, "server/dialect/")
TERMINAL = ("common/", "client/view", "client/controller", "client/poller", "client/standard_input")

# The first entry that a file's path starts with says what it may include.
MAY_INCLUDE = {
    "common/": ("common/",),
    "server/game/": GAME,
    "server/session/": SESSION,
    "server/dialect/": DIALECT,
    "server/store/": (*SESSION, "server/store/"),
    "server/worker/": (*SESSION, "server/worker/"),
    "server/net/": (*DIALECT, "server/worker/", "server/net/"),
    "server/main.cpp": ("common/", "server/"),
    "server/options.": ("common/", "server/"),
    "client/print/": (*TERMINAL, "client/print/"),
    "client/curses/": (*TERMINAL, "client/curses/"),
    "client/link/local_link": (*DIALECT, "server/store/", "server/worker/", "client/link/"),
    "client/link/": ("common/", "client/link/", "client/poller"),
    "client/commands/": (*SESSION, "client/"),
    "client/embed/": ("client/", "interface_type.hpp"),
    "client/": (*GAME, "client/"),
}

# Who alone may include these.
RESERVED = {
    r"boost/": r"server/net/|client/link/tcp_link\.cpp",
    r"n?curses\.h": r"client/curses/\w+\.cpp",
    r"libtelnet\.h": r"server/dialect/\w+\.cpp",
    r"spdlog/": r"server/net/\w+\.cpp|server/main\.cpp",
    r"(mutex|thread|condition_variable)$": r"server/worker/",
    r"sqlite3\.h": r"server/store/sqlite\.cpp",
    r"CLI/": r"client/main\.cpp|server/options\.cpp",
    r"server/game/orbs/": r"server/game/(orbs/|load\.cpp)",
    r"server/game/portals/": r"server/game/(portals/|load\.cpp)",
}


def sources():
    for folder in "common", "server", "client":
        for path in (ROOT / folder).rglob("*.[ch]*"):
            yield path.relative_to(ROOT).as_posix(), path.read_text()


def breaches(name, text):
    allowed = next(prefixes for layer, prefixes in MAY_INCLUDE.items() if name.startswith(layer))
    for mark, header in re.findall(r'^#include ([<"])(.+)[>"]', text, re.M):
        reserved = any(re.match(what, header) and not re.match(who, name) for what, who in RESERVED.items())
        if reserved or (mark == '"' and not header.startswith(allowed)):
            yield f"{name} includes {header}"


class Layers(unittest.TestCase):
    def test_includes_point_one_way(self):
        self.assertGreater(len(list(sources())), 50)
        self.assertEqual([breach for name, text in sources() for breach in breaches(name, text)], [])

    def test_the_check_sees_a_breach(self):
        for header in (
            '"server/net/server.hpp"',
            '"server/game/orbs/rules.hpp"',
            "<boost/asio.hpp>",
            "<curses.h>",
        ):
            self.assertEqual(len(list(breaches("server/session/room.cpp", f"#include {header}"))), 1)

    def test_sessions_never_name_a_game(self):
        for name, text in sources():
            if name.startswith(("common/", "server/session/", "server/dialect/")):
                self.assertNotRegex(text, r"(?i)\b(orbs|portals)\b", name)


if __name__ == "__main__":
    unittest.main()
