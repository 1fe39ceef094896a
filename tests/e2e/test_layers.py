"""Includes follow the layers that docs/architecture.md draws, and never go in a circle."""

import graphlib
import re
import unittest

from harness import ROOT

# Each of the server's folders, and those that it builds on directly.
BUILDS_ON = {
    "runtime": (),
    "game": ("runtime",),
    "match": ("game",),
    "players": ("runtime",),
    "rooms": ("match", "players"),
    "storage": ("match", "players"),
    "app": ("rooms", "storage"),
    "ui": ("app",),
    "dialect": ("ui",),
    "net": ("dialect",),
}


def down_from(layer):
    return ("common/", f"server/{layer}/", *(path for below in BUILDS_ON[layer] for path in down_from(below)))


TERMINAL = ("common/", "client/view", "client/controller", "client/poller", "client/standard_input")

# The first entry that a file's path starts with says what it may include.
MAY_INCLUDE = {
    "common/": ("common/",),
    **{f"server/{layer}/": down_from(layer) for layer in BUILDS_ON},
    "server/main.cpp": ("common/", "server/"),
    "server/options.": ("common/", "server/"),
    "client/print/": (*TERMINAL, "client/print/"),
    "client/curses/": (*TERMINAL, "client/curses/"),
    "client/link/local_link": (*down_from("dialect"), "client/link/"),
    "client/link/": ("common/", "client/link/", "client/poller"),
    "client/commands/": (*down_from("ui"), "client/"),
    **dict.fromkeys(("client/bots/", "client/grade/"), (*down_from("ui"), "client/")),
    "client/programs/": ("common/", "client/programs/", "client/poller"),
    "client/embed/": ("client/", "interface_type.hpp"),
    "client/": (*down_from("game"), "client/"),
}

# Who alone may include these.
RESERVED = {
    r"boost/json": r"server/ui/json/|client/bots/json_conversation\.cpp",
    r"boost/(?!json)": r"server/net/(tcp/|web/|ssh/ssh_transport\.cpp|asio\.hpp|admin_(socket|endpoint|client\.cpp)|event_loop|monitor|server\.cpp)|client/link/tcp_link\.cpp",
    r"n?curses\.h": r"client/curses/\w+\.cpp",
    r"libtelnet\.h": r"server/dialect/telnet\.cpp",
    r"libssh/": r"server/net/ssh/(host_key|ssh_session)\.",
    r"openssl/": r"server/net/ssh/openssl_hooks\.cpp",
    r"qrencode\.h": r"server/ui/screen/qr_code\.cpp",
    r"spdlog/": r"server/net/[\w/]+\.cpp|server/main\.cpp",
    r"(mutex|thread|condition_variable)$": r"server/runtime/thread_worker|server/storage/sqlite/(game_repository|readers)|client/programs/parallel",
    r"sqlite3\.h": r"server/storage/sqlite/database\.cpp",
    r"server/storage/sqlite/": r"server/(storage/sqlite/|main\.cpp|options\.)|client/link/local_link\.cpp",
    r"CLI/": r"client/(main\.cpp|arguments\.)|server/options\.cpp",
    r"server/game/orbs/": r"server/game/(orbs/|kinds\.cpp)",
    r"server/game/portals/": r"server/game/(portals/|kinds\.cpp)",
}


def sources():
    for folder in "common", "server", "client":
        for path in (ROOT / folder).rglob("*.[ch]*"):
            if path.suffix not in (".css", ".html"):
                yield path.relative_to(ROOT).as_posix(), path.read_text()


def includes(text):
    return re.findall(r'^#include ([<"])(.+)[>"]', text, re.M)


def breaches(name, text):
    allowed = next(prefixes for layer, prefixes in MAY_INCLUDE.items() if name.startswith(layer))
    for mark, header in includes(text):
        reserved = any(re.match(what, header) and not re.match(who, name) for what, who in RESERVED.items())
        if reserved or (mark == '"' and not header.startswith(allowed)):
            yield f"{name} includes {header}"


def circle_in(files):
    """A circle of includes, or None. A .cpp file counts as one with its header."""
    graph = {}
    for name, text in files:
        module = name.rsplit(".", 1)[0]
        used = {header.rsplit(".", 1)[0] for mark, header in includes(text) if mark == '"'}
        graph.setdefault(module, set()).update(used - {module})
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


class Layers(unittest.TestCase):
    def test_includes_point_one_way(self):
        self.assertGreater(len(list(sources())), 50)
        self.assertEqual([breach for name, text in sources() for breach in breaches(name, text)], [])

    def test_the_check_sees_a_breach(self):
        for header in (
            '"server/net/server.hpp"',
            '"server/storage/store.hpp"',
            '"server/game/orbs/rules.hpp"',
            "<boost/asio.hpp>",
            "<curses.h>",
        ):
            self.assertEqual(len(list(breaches("server/rooms/room.cpp", f"#include {header}"))), 1)

    def test_no_includes_go_in_a_circle(self):
        self.assertIsNone(circle_in(sources()))

    def test_the_check_sees_a_circle_through_a_cpp_file(self):
        files = [("a.cpp", '#include "a.hpp"'), ("b.hpp", '#include "c.hpp"'), ("c.hpp", '#include "a.hpp"')]
        self.assertIsNone(circle_in(files))
        self.assertEqual(set(circle_in([*files, ("a.cpp", '#include "b.hpp"')])), {"a", "b", "c"})

    def test_only_a_game_s_own_folder_names_it(self):
        for name, text in sources():
            if name.startswith(("common/", "server/")) and not name.startswith(
                ("server/game/", "server/options")
            ):
                self.assertNotRegex(text, r"(?i)\b(orbs|portals)\b", name)


if __name__ == "__main__":
    unittest.main()
