"""What cpack makes, unpacked outside the checkout."""

import re
import shutil
import unittest

from harness import BUILD, DEMO_WIN, ROOT, SANITIZED, WARREN, WARREN_SERVER, TestCase, run


@unittest.skipIf(SANITIZED, "packages are made from the release build")
class Packages(TestCase):
    def make(self, generator, pattern):
        done = run("cpack", "-G", generator, "-B", self.folder, cwd=BUILD)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return next(self.folder.glob(pattern))

    def assert_whole(self, prefix):
        played = run(prefix / "bin/warren", "play", "demo_game1", keys=DEMO_WIN, cwd="/")
        self.assertTrue(played.stdout.endswith("You won the game.\n"), played.stderr)
        server = self.server(program=prefix / "bin/warren-server")
        self.client(server).send(f"play demo_game1\n{DEMO_WIN}").until("You won the game.")
        self.assertIn(f"{prefix}/share/warren/games", server.log.read_text())
        for name in (
            "share/man/man6/warren.6",
            "share/man/man6/warren-server.6",
            "share/doc/warren/docs/hosting.md",
            "lib/systemd/system/warren-server.service",
        ):
            self.assertTrue((prefix / name).is_file(), name)

    def test_the_tarball(self):
        shutil.unpack_archive(self.make("TGZ", "*.tar.gz"), self.folder / "unpacked")
        self.assert_whole(next((self.folder / "unpacked").iterdir()))

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "this is no Debian system")
    def test_the_deb(self):
        package = self.make("DEB", "*.deb")
        self.assertIn("libtelnet", run("dpkg-deb", "--field", package, "Depends").stdout)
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
        commands = re.findall(r"^  ([a-z]+)  ", top, re.M)
        self.assertIn("generate", commands)
        every = top + "".join(run(WARREN, command, "--help").stdout for command in commands)
        self.assert_same_options(every, "packaging/warren.6")


if __name__ == "__main__":
    unittest.main()
