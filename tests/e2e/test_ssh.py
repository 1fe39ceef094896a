"""The SSH port, with OpenSSH, PuTTY and Dropbear."""

import contextlib
import os
import re
import resource
import signal
import socket
import stat
import threading
import unittest

from harness import DEMO, DEMO_WIN, PATIENCE, WARREN, WARREN_SERVER, Client, Stream, TestCase
from harness import process_status, run, wait_for
from ways_in import Response, WebSocket
from ways_in import dbclient, fingerprint_of, free_port, is_closed, metric, new_key, plink, ssh

CLIENTS = ssh, plink, dbclient


class SshTestCase(TestCase):
    def setUp(self):
        super().setUp()
        os.environ["HOME"] = str(self.folder)  # For plink and dbclient.
        os.environ.pop("SSH_AUTH_SOCK", None)
        self.data = self.folder / "data"

    def start(self, *options, port=0):
        return self.server("--data", self.data, "--metrics-port", 0, "--ssh-port", port, *options)

    def lobby(self, server, keys, user="visitor", key=None):
        done = run(*ssh(server, user, key, "-T"), keys=keys)
        self.assertEqual(done.stderr, "")
        return done.stdout

    def await_connections(self, server, count):
        wait_for(
            lambda: metric(server, "warren_connections") == count,
            lambda: metric(server, "warren_connections"),
        )


class HostKey(SshTestCase):
    def test_it_is_made_once_kept_private_and_logged(self):
        first = self.start()
        path = self.data / "ssh_host_ed25519_key"
        self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)
        offered = run("ssh-keyscan", "-t", "ed25519", "-p", first.ssh_port, "127.0.0.1").stdout
        self.assertIn(fingerprint_of(first), run("ssh-keygen", "-l", "-f", "-", keys=offered).stdout)
        first.stop()
        # As a copy comes back from another system.
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
        path.chmod(0o644)
        self.assertEqual(fingerprint_of(self.start()), fingerprint_of(first))
        self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)

    def test_one_from_ssh_keygen_will_do(self):
        self.data.mkdir()
        path = new_key(self.data / "ssh_host_ed25519_key")
        self.assertIn(fingerprint_of(self.start()), run("ssh-keygen", "-l", "-f", path).stdout)

    def test_a_bad_one_is_named_and_left_alone(self):
        whole = new_key(self.folder / "whole").read_text()
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "a passphrase", "-f", self.folder / "locked")
        others = [new_key(self.folder / "other", "ecdsa").read_text(), (self.folder / "locked").read_text()]
        for text in "", whole[:150], *others:
            path = self.write("data/ssh_host_ed25519_key", text)
            done = run(WARREN_SERVER, "--data", self.data, "--port", 0, "--ssh-port", 0)
            self.assert_fails(done, 2, str(path), "is not an Ed25519 private key", "remove it")
            self.assertEqual(path.read_text(), text)

    def test_there_is_none_without_the_port(self):
        self.server("--data", self.data)
        self.assertEqual(list(self.data.glob("ssh*")), [])


class WithoutTerminal(SshTestCase):
    def test_stdout_is_exactly_the_transcript(self):
        server = self.start()
        for keys in DEMO_WIN + "\n", "wwq", "ww\n", "":
            transcript = run(WARREN, "play", DEMO, "--print", keys=keys).stdout
            for client in CLIENTS:
                with self.subTest(client=client.__name__, keys=keys):
                    done = run(*client(server), "play", "demo_game1", keys=keys)
                    self.assertEqual((done.returncode, done.stdout), (0, transcript))

    def test_a_command_is_an_opening_and_never_a_shell_s(self):
        server = self.start()
        trace = self.folder / "trace"
        for command in f"touch {trace}", f"play x; touch {trace}", "join AAAAA", "\x1b[2J", "x" * 5000:
            done = run(*ssh(server), command)
            self.assert_fails(done, 2)
            self.assertNotIn("\x1b", done.stderr)
        self.assertFalse(trace.exists())

    def test_nothing_else_is_offered(self):
        server = self.start()
        target = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(target.close)
        there = f"127.0.0.1:{target.getsockname()[1]}"
        for options, command, complaint in (
            (["-s"], ["sftp"], "subsystem request failed"),
            (["-W", there], [], "stdio forwarding failed"),
            (["-oExitOnForwardFailure=yes", "-N", "-R", f"{free_port()}:{there}"], [], "forwarding failed"),
            (
                ["-oPreferredAuthentications=password"],
                [],
                "Permission denied (publickey,keyboard-interactive)",
            ),
        ):
            done = run(*ssh(server, "visitor", None, *options), *command)
            self.assertEqual((done.returncode, done.stdout), (255, ""))
            self.assertIn(complaint, done.stderr)
        log = run(*ssh(server, "visitor", None, "-vv", "-T", "-A", "-C", "-oSetEnv=A=b"), keys="quit\n")
        self.assertIn("Goodbye", log.stdout)
        offer = log.stderr.split("peer server KEXINIT proposal")[1].split("first_kex_follows")[0]
        self.assertIn("curve25519", offer)
        self.assertNotRegex(offer, "diffie-hellman|zlib")

    def test_a_long_script_survives_changes_of_keys(self):
        server = self.start("--max-per-address", 0)
        keys = "ad" * 3000
        done = run(*ssh(server, "visitor", None, "-oRekeyLimit=64K"), "play", "demo_game1", keys=keys)
        self.assertEqual(done.stdout, run(WARREN, "play", DEMO, "--print", keys=keys).stdout)


class Identity(SshTestCase):
    def test_the_user_name_is_only_suggested(self):
        server = self.start()
        self.client(server).send("claim ada\n").until("is yours")
        self.assertIn("Welcome, bo.", self.lobby(server, "", "bo"))
        self.assertRegex(self.lobby(server, "", "ada"), r"(?s)Welcome, guest\d.*has been claimed")
        self.assertRegex(self.lobby(server, "", "x" * 100), r"Welcome, guest\d+\.")
        batch = run(*ssh(server, "guest", None, "-T", "-oBatchMode=yes"))
        self.assertRegex(batch.stdout, r"Welcome, guest\d+\.\n.*\nwarren> $")

    def test_a_key_is_its_owner_from_the_claim_on(self):
        server, key = self.start(), new_key(self.folder / "key")
        self.assertIn("Your SSH key logs you in", self.lobby(server, "claim\n", "ada", key))
        server.kill()
        server.stop()
        server = self.start()
        run("puttygen", key, "-o", self.folder / "key.ppk")
        run("dropbearconvert", "openssh", "dropbear", key, self.folder / "key.db")
        for client, path in zip(CLIENTS, ("key", "key.ppk", "key.db")):
            done = run(*client(server, "other", self.folder / path, "-T"), keys="devices\n")
            self.assertRegex(done.stdout, r"(?s)Welcome, ada\..*SHA256:.*\(this one\)")
        self.assertRegex(self.lobby(server, "", "ada", new_key(self.folder / "other")), r"Welcome, guest")
        self.lobby(server, "logout\n", "ada", key)
        self.assertRegex(self.lobby(server, "", "ada", key), r"Welcome, guest")

    def test_a_login_attaches_a_key_of_any_kind_and_revoking_ends_that(self):
        server = self.start()
        owner = self.client(server)
        secret = re.search(r"login (\w+)", owner.send("claim ada\n").until("Keep"))[1]
        for kind, bits in ("rsa", 2048), ("ecdsa", 256), ("ecdsa", 521):
            key = new_key(self.folder / str(bits), kind, "-b", bits)
            self.lobby(server, f"login {secret}\n", "bo", key)
            self.assertIn("Welcome, ada.", self.lobby(server, "", "bo", key))
            number = re.search(r"(\d+) +SHA256", owner.send("devices\n").until("SHA256"))[1]
            owner.send(f"revoke {number}\nname\n").until("You are ada")
            self.assertIn("Welcome, bo.", self.lobby(server, "", "bo", key))

    def test_logging_out_never_throws_a_name_s_only_key_away(self):
        server, key = self.start(), new_key(self.folder / "key")
        self.assertIn("only key", self.lobby(server, "claim\nrevoke 1\nlogout\n", "ada", key))
        self.assertIn("Welcome, ada.", self.lobby(server, "", "bo", key))

    def join(self, server, key, code):
        process = self.spawn(*ssh(server, "bo", key, "-T"))
        process.stdin.write(f"join {code}\n".encode())
        return process, Stream(process.stdout)

    def test_a_key_takes_its_seat_back_from_a_connection_that_only_seems_alive(self):
        server, key = self.start(), new_key(self.folder / "key")
        host = self.client(server)
        code = re.search(r"Room (\w+)", host.send("host meadow versus\n").until("resume"))[1]
        asleep, _ = self.join(server, key, code)
        host.until("bo takes seat 2")
        host.send("start\n").until("Enter input")
        asleep.send_signal(signal.SIGSTOP)
        self.assertIn("2 bo 0", self.join(server, key, code)[1].until("Enter input"))
        self.join(server, new_key(self.folder / "other"), code)[1].until("That game has started")

    def test_a_revoked_key_has_no_way_to_the_seat(self):
        server, key = self.start(), new_key(self.folder / "key")
        host, owner = self.client(server), self.client(server)
        code = re.search(r"Room (\w+)", host.send("host meadow versus\n").until("resume"))[1]
        owner.send(re.search(r"login \w+\n", self.lobby(server, "claim\n", "bo", key))[0])
        process, _ = self.join(server, key, code)
        host.until("bo takes seat 2")
        host.send("start\n").until("Enter input")
        process.kill()
        self.await_connections(server, 2)
        owner.send("revoke 2\nhelp\n").until("quit")
        self.join(server, key, code)[1].until("That game has started")

    def test_a_public_key_alone_is_nobody(self):
        server, key = self.start(), new_key(self.folder / "key")
        self.lobby(server, "claim\n", "ada", key)
        fingerprint = run("ssh-keygen", "-l", "-f", key).stdout.split()[1]
        self.client(server).send(f"login {fingerprint}\n").until("No such key")
        key.unlink()
        done = run(*ssh(server, "ada", f"{key}.pub", "-T"))
        self.assertRegex(done.stdout, "Welcome, guest")


class WithTerminal(SshTestCase):
    def test_each_client_gets_the_full_screen_at_its_size(self):
        server = self.start()
        for client in CLIENTS:
            with self.subTest(client.__name__):
                terminal = self.terminal()
                terminal.start(*client(server, client.__name__))
                terminal.shows(f"choose a game, {client.__name__}")
                terminal.resize(60, 12)
                terminal.when(
                    lambda screen: "choose a game" in screen and "Up/Down" in screen.splitlines()[-1]
                )
                terminal.resize(100, 40)
                terminal.when(lambda screen: "Up/Down" in "".join(screen.splitlines()[20:]))
                terminal.press("C-c")
                terminal.shows("shell>")
                self.assertEqual(terminal.query("alternate_on"), "0")
                terminal.enter("echo status $?")
                terminal.shows("status 0")

    def test_the_password_is_asked_for_without_echo(self):
        server = self.start("--password-file", self.write("password", "open sesame\n"))
        terminal = self.terminal()
        terminal.start(*ssh(server, "ada", None, "-t"), "play", "demo_game1")
        terminal.shows("Password:")
        terminal.enter("open sesame")
        terminal.shows("Moves remaining")
        terminal.press("C-c")
        self.assertNotIn("sesame", terminal.shows("Password:", "resume"))

        wrong = run(*ssh(server), "play", "demo_game1", keys="guess\nwww")
        self.assertEqual((wrong.returncode, wrong.stdout), (2, ""))
        right = run(*ssh(server), "play", "demo_game1", keys="open sesame\nwq")
        self.assertEqual(right.stdout, run(WARREN, "play", DEMO, "--print", keys="wq").stdout)

    def test_a_waiting_room_shows_every_way_in(self):
        server = self.start("--web-port", 0, "--public-address", "play.example.org")
        terminal = self.terminal(100, 50)
        terminal.start(*ssh(server, "ada", None, "-t"), "host", "meadow", "coop")
        screen = terminal.shows("Start the game")
        code = re.search(r"--join (\w+)", screen)[1]
        link = f"http://play.example.org:{server.web_port}/?join={code}"
        self.assertIn(link, screen)
        self.assertIn(f"ssh -t -p {server.ssh_port} play.example.org join {code}", screen)
        self.assertEqual(self.scan(screen), link)
        terminal.resize(80, 24)
        terminal.when(lambda small: "█" not in small and link in small and "Start the game" in small)

    def scan(self, screen):
        """What a camera reads there, from light text on a dark background."""
        rows = [line.ljust(100) for line in screen.splitlines()]
        halves = [[each in lit for each in row] for row in rows for lit in ("█▀", "█▄")]
        pixels = b"".join(b"".join(bytes([255 * each]) * 6 for each in half) * 6 for half in halves)
        image = self.folder / "screen.pgm"
        image.write_bytes(f"P5 600 {6 * len(halves)} 255\n".encode() + pixels)
        return run("zbarimg", "--quiet", "--raw", "--nodbus", image).stdout.strip()

    def test_a_refused_command_says_what_to_type_instead(self):
        server, terminal = self.start(), self.terminal()
        terminal.start(*ssh(server, "ada", None, "-t"), "join", "AAAAA")
        terminal.shows("There is no room", f"ssh -p {server.ssh_port} NAME@127.0.0.1", "shell>")

    def test_a_stop_is_said_and_gives_the_terminal_back(self):
        server = self.start()
        terminal = self.terminal()
        terminal.start(*ssh(server, "ada", None, "-t"), "play", "demo_game1")
        terminal.shows("Moves remaining")
        halfway = Client(server.ssh_port, "127.0.0.1")
        self.addCleanup(halfway.socket.close)
        halfway.until("SSH-2.0")
        server.stop()
        terminal.shows("shutting down", f"ssh -t -p {server.ssh_port} 127.0.0.1 resume ", "shell>")
        self.assertEqual(terminal.query("alternate_on"), "0")


class Limits(SshTestCase):
    def test_bans_and_limits_hold(self):
        server = self.start("--max-per-address", 1)
        first = self.client(server)
        first.until("warren> ")
        refused = run(*ssh(server), "play", "demo_game1")
        self.assertEqual((refused.returncode, refused.stdout), (1, ""))
        self.assertIn("cannot take you", refused.stderr)
        first.socket.close()
        self.await_connections(server, 0)
        pest = self.spawn(*ssh(server, "pest", None, "-T"))
        Stream(pest.stdout).until("warren> ")
        self.assertEqual(server.admin("ban", "127.0.0.1").returncode, 0)
        self.assertEqual(pest.wait(PATIENCE), 1)
        self.assertIn("banned", run(*ssh(server, "saint", None, "-T")).stdout)
        self.assertEqual(metric(server, "warren_ssh_sessions_total"), 3)

    def test_nothing_is_answered_before_it_is_saved(self):
        server = self.start("--web-port", 0)
        process, page = self.spawn(*ssh(server, "ada", None, "-T")), WebSocket(server.web_port)
        self.addCleanup(page.socket.close)
        clients = Stream(process.stdout), page
        for client in clients:
            client.until("warren> ")
        unlimited = resource.RLIM_INFINITY
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, unlimited))
        process.stdin.write(b"play meadow\n")
        page.send("play meadow\n")
        leaver = self.spawn(*ssh(server), "play", "meadow")
        for client in *clients, Stream(leaver.stderr):
            self.assertNotIn("Room", client.until("as soon as it can."))
        leaver.kill()
        self.assertEqual(leaver.stdout.read(), b"")
        self.await_connections(server, 2)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        for client in clients:
            client.until("Items remaining")

    def flood(self, process):
        """Until the pipe has stayed full, or 40 MB have gone."""

        def pour():
            with contextlib.suppress(OSError, ValueError):
                for _ in range(640):
                    process.stdin.write(b"ad" * 32768)

        threading.Thread(target=pour, daemon=True).start()

    def test_one_that_floods_and_never_reads_costs_little(self):
        server = self.start("--max-per-address", 0)
        self.lobby(server, "play demo_game1\nad\n")
        before = int(process_status(server.process.pid, "RssAnon"))
        floods = [self.spawn(*client(server), "play", "demo_game1") for client in CLIENTS]
        for process in floods:
            self.flood(process)
        self.await_connections(server, 3)
        self.await_stillness(server)
        self.assertEqual(metric(server, "warren_connections"), 3)
        self.assertIn("You won", self.lobby(server, f"play demo_game1\n{DEMO_WIN}\n"))
        self.assert_growth_below(server, before, 12_000)
        for process in floods:
            process.kill()
        self.await_connections(server, 0)

    def await_stillness(self, server):
        """Nothing is sent during many answers on the metrics port."""
        sent = []

        def is_still():
            sent.append(metric(server, "warren_sent_bytes_total"))
            return len(sent) > 20 and sent[-20] == sent[-1]

        wait_for(is_still, lambda: sent[-20:])

    def test_one_that_is_frozen_in_mid_output_loses_nothing(self):
        server = self.start("--max-per-address", 0)
        keys = "ad" * 4000
        process = self.spawn(*plink(server), "play", "demo_game1")
        output = Stream(process.stdout)
        process.stdin.write(keys.encode() + b"q")
        start = output.until("Moves remaining")
        process.send_signal(signal.SIGSTOP)
        self.await_stillness(server)
        self.assertIn("Goodbye", self.lobby(server, "quit\n"))
        process.send_signal(signal.SIGCONT)
        self.assertEqual(
            start + output.to_end(), run(WARREN, "play", DEMO, "--print", keys=keys + "q").stdout
        )

    def test_those_that_say_nothing_keep_nobody_out_and_are_dropped(self):
        wrapper = self.write("few-descriptors", f'#!/bin/sh\nulimit -n 184\nexec {WARREN_SERVER} "$@"\n')
        wrapper.chmod(0o755)
        ports = "--metrics-port", 0, "--web-port", 0, "--ssh-port", 0
        server = self.server(*ports, program=wrapper)
        slow = Client(server.web_port, "127.0.0.1").send("GET / HTTP/1.1\r\nHost: ")
        silent = [Client(port, "127.0.0.1", "127.0.0.2") for port in (server.ssh_port, server.web_port) * 150]
        for client in slow, *silent:
            self.addCleanup(client.socket.close)
        self.assertIn("Goodbye", self.lobby(server, "quit\n"))
        self.assertLessEqual(metric(server, "warren_handshakes"), 30)
        self.assertEqual(Response(slow.to_end()).status, 408)
        wait_for(lambda: all(is_closed(client.socket) for client in silent), lambda: "some are open")
        self.assertEqual(metric(server, "warren_handshakes"), 0)

    def test_what_is_not_ssh_is_dropped(self):
        server = self.start()
        self.await_connections(server, 0)
        log = server.log.read_text()
        for junk in (
            b"GET / HTTP/1.1\r\n\r\n",
            b"SSH-1.5-old\r\n",
            b"SSH-2.0-x\r\n" + b"\xff" * 64,
            b"x" * 100_000,
        ):
            client = Client(server.ssh_port, "127.0.0.1")
            with client.socket, contextlib.suppress(ConnectionError):
                client.socket.sendall(junk)
                client.to_end()
        self.assertEqual(metric(server, "warren_handshakes"), 0)
        self.assertEqual(server.log.read_text(), log)


if __name__ == "__main__":
    unittest.main()
