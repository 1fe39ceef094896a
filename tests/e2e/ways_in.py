"""Clients for the web and SSH ports."""

import os
import re
import select
import socket

from harness import PATIENCE, Client, run

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
CONTINUED, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10


def request(port, path="/", headers=None, method="GET"):
    fields = {"Host": f"127.0.0.1:{port}", **(headers or {})}
    lines = [f"{name}: {value}\r\n" for name, value in fields.items() if value is not None]
    return f"{method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode()


class Response:
    def __init__(self, text):
        head, _, self.body = text.partition("\r\n\r\n")
        self.status = int(head.split()[1])
        self.headers = dict(line.split(": ", 1) for line in head.split("\r\n")[1:])


def exchange(port, data, source=None):
    client = Client(port, "127.0.0.1", source)
    with client.socket:
        client.socket.sendall(data)
        head = client.until("\r\n\r\n")
        return Response(head if " 101 " in head else head + client.to_end())


def frame(payload, kind=BINARY, is_last=True):
    size = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xff" + len(payload).to_bytes(8, "big")
    size = b"\xfe" + len(payload).to_bytes(2, "big") if 126 <= len(payload) < 65536 else size
    return bytes([is_last << 7 | kind]) + size + b"\x20" * 4 + bytes(byte ^ 0x20 for byte in payload)


class WebSocket(Client):
    """Its messages read as one stream. `controls` has the other frames that have come."""

    def __init__(self, port, path="/ws", headers=None, source=None):
        super().__init__(port, "127.0.0.1", source)
        self.socket.sendall(request(port, path, {**UPGRADE, **(headers or {})}))
        head = b""
        while not head.endswith(b"\r\n\r\n"):
            head += self.exactly(1)
        assert Response(head.decode()).status == 101, head
        self.controls = []

    def exactly(self, size):
        data = b""
        while len(data) < size:
            assert select.select([self.socket], [], [], PATIENCE)[0], f"silence after {self.unread[-2000:]!r}"
            if not (part := os.read(self.socket.fileno(), size - len(data))):
                raise ConnectionResetError
            data += part
        return data

    def send(self, text):
        self.socket.sendall(frame(text.encode()))
        return self

    def more(self):
        kind, size = self.exactly(2)
        size = int.from_bytes(self.exactly({126: 2, 127: 8}[size]), "big") if size >= 126 else size
        payload = self.exactly(size)
        if kind & 15 == BINARY:
            self.unread += payload
        else:
            self.controls.append((kind & 15, payload))
        return kind & 15 != CLOSE


def counted(data):
    return len(data).to_bytes(4, "big") + data


def ssh_packet(payload):
    """As it is sent before there are keys."""
    padding = 8 + -(len(payload) + 5) % 8
    return counted(bytes([padding]) + payload + bytes(padding))


ALGORITHMS = (
    b"curve25519-sha256 ssh-ed25519 " + b"aes128-gcm@openssh.com " * 2 + b"hmac-sha2-256 " * 2 + b"none " * 2
)
SSH_OFFER = b"\x14" + bytes(16) + b"".join(map(counted, ALGORITHMS.split())) + bytes(13)


def fingerprint_of(server):
    return re.search(r"fingerprint is (SHA256:\S+)", server.log.read_text())[1]


def new_key(path, kind="ed25519", *options):
    assert run("ssh-keygen", "-q", "-t", kind, *options, "-N", "", "-f", path).returncode == 0
    return path


def ssh(server, user="visitor", key=None, *options):
    """OpenSSH, with none of this machine's own settings or keys."""
    settings = [
        "StrictHostKeyChecking=no",
        "UserKnownHostsFile=/dev/null",
        "LogLevel=ERROR",
        "IdentityAgent=none",
    ]
    settings += [f"IdentityFile={key or 'none'}", "IdentitiesOnly=yes"]
    flags = [f"-o{setting}" for setting in settings]
    return ["ssh", "-F", "/dev/null", *options, *flags, "-p", server.ssh_port, f"{user}@127.0.0.1"]


def plink(server, user="visitor", key=None, *options):
    flags = ["-batch", "-no-antispoof", "-noagent", "-hostkey", fingerprint_of(server), *options]
    return ["plink", *flags, *(["-i", key] if key else []), "-P", server.ssh_port, f"{user}@127.0.0.1"]


def dbclient(server, user="visitor", key=None, *options):
    flags = ["-q", "-y", "-y", *options, *(["-i", key] if key else [])]
    return ["dbclient", *flags, "-p", server.ssh_port, f"{user}@127.0.0.1"]


def metric(server, name):
    text = exchange(server.metrics_port, request(server.metrics_port, "/metrics")).body
    return float(re.search(rf"(?m)^{name} (\S+)", text)[1])


def is_closed(peer):
    """Throws away what has come."""
    try:
        while select.select([peer], [], [], 0)[0]:
            if not peer.recv(1 << 16):
                return True
    except ConnectionError:
        return True
    return False


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
