"""What cpack makes, unpacked outside the checkout."""

import os
import re
import shlex
import shutil
import unittest

from harness import BUILD, DEMO_WIN, ROOT, SANITIZED, WARREN, WARREN_SERVER, TestCase, run
from ways_in import exchange, request, ssh


def sub_commands():
    commands = re.findall(r"^  ([a-z]+)  ", run(WARREN, "--help").stdout, re.M)
    assert "generate" in commands, commands
    return commands


@unittest.skipIf(SANITIZED, "packages are made from the release build")
class Packages(TestCase):
    def make(self, generator, pattern):
        done = run("cpack", "-G", generator, "-B", self.folder, cwd=BUILD)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return next(self.folder.glob(pattern))

    def assert_whole(self, prefix):
        played = run(prefix / "bin/warren", "play", "demo_game1", keys=DEMO_WIN, cwd="/")
        self.assertTrue(played.stdout.endswith("You won the game.\n"), played.stderr)
        server = self.server("--web-port", 0, "--ssh-port", 0, program=prefix / "bin/warren-server")
        self.assertIn("<title>Warren", exchange(server.web_port, request(server.web_port)).body)
        self.assertEqual(run(*ssh(server), "play", "demo_game1", keys=DEMO_WIN).stdout, played.stdout)
        self.client(server).send(f"play demo_game1\n{DEMO_WIN}").until("You won the game.")
        self.assertIn(f"{prefix}/share/warren/games", server.log.read_text())
        for name in (
            "share/man/man6/warren.6",
            "share/man/man6/warren-server.6",
            "share/doc/warren/docs/hosting.md",
            "share/doc/warren/docs/bots.schema.json",
            "share/doc/warren/examples/bot.py",
            "share/doc/warren/examples/bot.cpp",
            "lib/systemd/system/warren-server.service",
        ):
            self.assertTrue((prefix / name).is_file(), name)

    def test_the_tarball(self):
        shutil.unpack_archive(self.make("TGZ", "*.tar.gz"), self.folder / "unpacked")
        self.assert_whole(next((self.folder / "unpacked").iterdir()))

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "this is no Debian system")
    def test_the_deb(self):
        package = self.make("DEB", "*.deb")
        for library in "libtelnet", "libssh", "libqrencode":
            self.assertIn(library, run("dpkg-deb", "--field", package, "Depends").stdout)
        run("dpkg-deb", "--extract", package, self.folder / "unpacked")
        self.assert_whole(self.folder / "unpacked/usr")


class Manuals(TestCase):
    def assert_same_options(self, help_text, page):
        def options(text):
            return set(re.findall(r"(?<![-\w])--[a-z][a-z-]+", re.sub(r"\\f.", " ", text).replace("\\", "")))

        self.assertEqual(options(help_text), options((ROOT / page).read_text()))

    def test_the_man_pages_have_every_option(self):
        self.assert_same_options(run(WARREN_SERVER, "--help").stdout, "packaging/warren-server.6")
        top = run(WARREN, "--help").stdout
        every = top + "".join(run(WARREN, command, "--help").stdout for command in sub_commands())
        self.assert_same_options(every, "packaging/warren.6")


class PlayScript(TestCase):
    def test_it_passes_on_each_sub_command_and_plays_anything_else(self):
        script = shutil.copy(ROOT / "scripts/play", self.folder)
        # The real `launch` would start a build in the middle of the tests.
        self.write("lib.sh", 'launch() { echo "$@"; }')
        self.assertEqual(run(script, "meadow").stdout, "warren play meadow\n")
        for command in sub_commands():
            self.assertEqual(run(script, command, "x").stdout, f"warren {command} x\n")


class Upgrade(TestCase):
    def test_nothing_that_it_replaces_opens_the_page_or_ssh(self):
        for name in "packaging/warren-server.service", "docker/Dockerfile", "docker/compose.yaml":
            settings = re.sub(r"(?m)^\s*(#|EXPOSE).*", "", (ROOT / name).read_text())
            self.assertNotRegex(settings, r"WARREN_(PUBLIC|WEB_PORT|SSH_PORT)=|--public|7480|7422", name)


class Container(TestCase):
    def test_compose_passes_on_every_option_that_the_image_leaves_open(self):
        settings = run(WARREN_SERVER, "--help").stdout.split("Options:")[1].split("\n\n")[0]
        wanted = {name.upper().replace("-", "_") for name in re.findall(r"^  --([a-z-]+)", settings, re.M)}
        fixed = set(re.findall(r"WARREN_(\w+)=", (ROOT / "docker/Dockerfile").read_text()))
        passed = set(re.findall(r"^ +- WARREN_(\w+)$", (ROOT / "docker/compose.yaml").read_text(), re.M))
        self.assertEqual(passed, wanted - fixed | {"PASSWORD"})

    @unittest.skipUnless(shutil.which("dpkg-query"), "this is no Debian system")
    def test_the_libraries_packages_are_found_among_diversions(self):
        first, *others = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", WARREN_SERVER).stdout)
        entry = "Package: {}\nStatus: install ok installed\nVersion: 1\nArchitecture: all\nMaintainer: m\nDescription: d\n\n"
        self.write("dpkg/status", "".join(map(entry.format, ("one", "two", "rest"))))
        for package, libraries in ("one", [first]), ("two", [first]), ("rest", others):
            self.write(f"dpkg/info/{package}.list", "".join(f"/usr/lib/{name}\n" for name in libraries))
        diversions = [(first, "one"), (others[0], ":")]
        self.write(
            "dpkg/diversions", "".join(f"/lib/{name}\n/lib/{name}.moved\n{by}\n" for name, by in diversions)
        )
        mock = {**os.environ, "DPKG_ADMINDIR": str(self.folder / "dpkg"), "LC_ALL": "C"}
        self.assertIn("diversion by one", run("dpkg-query", "--search", f"*/{first}", env=mock).stdout)

        command = ROOT / "docker/library-packages", WARREN_SERVER
        done = run(*command, env=mock)
        self.assertEqual((done.returncode, done.stdout), (0, "one\nrest\ntwo\n"), done.stderr)
        self.write("dpkg/info/rest.list", "")
        self.assertNotEqual(run(*command, env=mock).returncode, 0)


class Service(TestCase):
    def setUp(self):
        super().setUp()
        text = (ROOT / "packaging/warren-server.service").read_text()
        self.unit = dict(re.findall(r"^(\w+)=(.*)", text, re.M))

    def test_an_address_that_is_not_up_is_named_and_tried_again_for_good(self):
        # Kept for documentation, so no machine has it.
        absent = run(WARREN_SERVER, "--port", 0, "--bind", "192.0.2.77")
        self.assert_fails(absent, 1, "192.0.2.77", "does not have that address")
        self.assert_fails(run(WARREN_SERVER, "--port", 0, "--bind", "192.0.2.777"), 2, "not an IP address")
        for name, value in {
            "Wants": "network-online.target",
            "After": "network-online.target",
            "Restart": "on-failure",
            "RestartPreventExitStatus": "2",
            "StartLimitIntervalSec": "0",
        }.items():
            self.assertEqual(self.unit[name], value)

    def test_a_password_line_that_systemd_would_pass_over_stops_the_start(self):
        check = self.unit["ExecStartPre"].lstrip("+")
        check = shlex.split(check.replace(self.unit["EnvironmentFile"].lstrip("-"), "variables"))
        self.assertEqual(run(*check, cwd=self.folder).returncode, 0)
        self.write("variables", "# export WARREN_PASSWORD_FILE=/a\nWARREN_PASSWORD_FILE=/a\n")
        self.assertEqual(run(*check, cwd=self.folder).returncode, 0)
        self.write("variables", "export WARREN_PASSWORD_FILE=/a\n")
        self.assert_fails(run(*check, cwd=self.folder), 2, "remove the word export")


if __name__ == "__main__":
    unittest.main()
