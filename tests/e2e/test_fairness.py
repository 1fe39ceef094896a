"""What many visitors share: a class at one address, slow readers, descriptors, and the loop's passes."""

import re
import resource
import socket
import unittest
import urllib.request
from concurrent.futures import ThreadPoolExecutor

from harness import TestCase, descriptors, wait_for


class Fairness(TestCase):
    def test_a_class_of_sixty_at_one_address_is_never_slowed_or_refused(self):
        server = self.server()
        pupils = [self.client(server) for _ in range(60)]
        heard = []

        def all_do(line, answer, who=pupils):
            for pupil in who:
                pupil.send(line(pupils.index(pupil)) if callable(line) else line)
            heard.extend(answers := [pupil.until(answer) for pupil in who])
            return answers

        all_do(lambda n: f"name pupil{n}\nsay hello\nplay learn-orbs\n/hint\n", "Hint: press")
        all_do("q\ntop learn-orbs\n", "Scores for")
        run = re.search(r"  (\w{10})  ", all_do("runs\nname\n", "You are")[0])[1]
        all_do(f"replay {run}\nnext 9\nback 9\nexport {run}\nleave\nexport {run}\n", "checksum")
        rooms = all_do("host learn-orbs race\nbot hard\nbot hard\nname\n", "You are", pupils[:10])
        codes = [re.search(r"Room (\w+)\. ", text)[1] for text in rooms]
        all_do(lambda n: f"join {codes[n % 10]}\nsay ready\n", "> ready", pupils[10:])
        all_do("start\n", "Playing", pupils[:10])
        all_do("", "Go!")
        all_do("/say good luck\n/leave\nname\n", "You are")
        self.assertNotRegex("".join(heard), "slow|Try again|left out")

    def test_a_host_who_reads_nothing_keeps_the_seat_whatever_others_say(self):
        server = self.server("--max-per-address", 0)
        host = self.client(server)
        host.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        code = re.search(r"Room (\w+)\. ", host.send("host meadow coop\n").until("Type 'start'"))[1]

        def talk(_):
            visitor = self.client(server).send(f"watch {code}\n" + f"say {'x' * 200}\n" * 10 + "quit\n")
            visitor.to_end()
            visitor.socket.close()

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(talk, range(300)))
        host.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
        self.assertIn("left out, since your connection", host.send("start\n").until("Playing"))

    def test_those_who_leave_while_the_disk_is_full_give_their_descriptors_back(self):
        server = self.server()
        pid = server.process.pid

        def sockets():
            return sum(target.startswith("socket:") for target in descriptors(pid))

        before = sockets()
        clients = [self.client(server) for _ in range(30)]
        for client in clients:
            client.until("warren> ")
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        self.addCleanup(resource.prlimit, pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        for number, client in enumerate(clients):
            client.send("play meadow\n").until("as soon as it can.")
            client.send("d" * 200 * (number % 2)).socket.close()
        wait_for(lambda: sockets() == before, sockets)

    def test_the_passes_of_the_loop_are_a_histogram(self):
        server = self.server("--metrics-port", 0)
        address = server.process.stdout.readline().split()[-1]
        self.client(server).send("play meadow\nddq").until("You have quit.")
        text = urllib.request.urlopen(f"http://{address}/metrics").read().decode()
        self.assertIn("# TYPE warren_loop_pass_seconds histogram\n", text)
        buckets = re.findall(r'^warren_loop_pass_seconds_bucket{le="(.+)"} (\d+)$', text, re.M)
        bounds, counts = [float(bound) for bound, _ in buckets], [int(count) for _, count in buckets]
        self.assertEqual((bounds, counts), (sorted(bounds), sorted(counts)))
        self.assertTrue(0.01 in bounds and buckets[-1][0] == "+Inf" and counts[-1] >= 2)
        self.assertIn(f"\nwarren_loop_pass_seconds_count {counts[-1]}\n", text)
        total, longest = (
            float(re.search(rf"^warren_loop_{name} (\S+)$", text, re.M)[1])
            for name in ("pass_seconds_sum", "longest_pass_seconds")
        )
        self.assertTrue(0 < longest <= total)


if __name__ == "__main__":
    unittest.main()
