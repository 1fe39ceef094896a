"""Just enough of an SSH client to send what no real one would."""

import hashlib
import itertools
import math
import socket

from harness import PATIENCE, need_debian_module
from ways_in import SSH_OFFER, counted, ssh_packet

x25519 = need_debian_module("cryptography.hazmat.primitives.asymmetric.x25519")
rsa = need_debian_module("cryptography.hazmat.primitives.asymmetric.rsa")
serialization = need_debian_module("cryptography.hazmat.primitives.serialization")
AESGCM = need_debian_module("cryptography.hazmat.primitives.ciphers.aead").AESGCM

SERVICE, NEW_KEYS, KEY_EXCHANGE = 5, 21, 30
LOGIN, LOGIN_FAILED, LOGGED_IN = 50, 51, 52
OPEN, OPENED, NOT_OPENED, DATA, REQUEST = 90, 91, 92, 94, 98
SHA256_PREFIX = bytes.fromhex("3031300d060960864801650304020105000420")


def integer(value):
    return value.to_bytes(value.bit_length() // 8 + 1, "big")


def message(kind, *fields):
    """A field is a number, a truth value, or bytes that go after their length."""

    def encoded(field):
        if isinstance(field, bytes):
            return counted(field)
        return field.to_bytes(1 if isinstance(field, bool) else 4, "big")

    return bytes([kind]) + b"".join(map(encoded, fields))


class Direction:
    def __init__(self, key, nonce):
        self.cipher, self.count = AESGCM(key[:16]), int.from_bytes(nonce[:12], "big")

    def nonce(self):
        self.count += 1
        return (self.count - 1).to_bytes(12, "big")


class RawSsh:
    """It has exchanged keys, and may log in."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.input = self.socket.makefile("rb")
        self.up = self.down = None
        secret = x25519.X25519PrivateKey.generate()
        ours = secret.public_key().public_bytes(serialization.Encoding.Raw, serialization.PublicFormat.Raw)
        self.socket.sendall(b"SSH-2.0-raw\r\n")
        self.send(SSH_OFFER, message(KEY_EXCHANGE, ours))
        version, offer, reply, _ = (
            self.input.readline().strip(),
            self.receive(),
            self.receive(),
            self.receive(),
        )
        host_key, theirs = reply[5:56], reply[60:92]
        shared = int.from_bytes(secret.exchange(x25519.X25519PublicKey.from_public_bytes(theirs)), "big")
        shared = integer(shared)
        exchanged = b"SSH-2.0-raw", version, SSH_OFFER, offer, host_key, ours, theirs, shared
        session = self.session = hashlib.sha256(b"".join(map(counted, exchanged))).digest()
        keys = {
            use: hashlib.sha256(counted(shared) + session + use.encode() + session).digest() for use in "ABCD"
        }
        self.send(message(NEW_KEYS))
        self.up, self.down = Direction(keys["C"], keys["A"]), Direction(keys["D"], keys["B"])
        self.ask(message(SERVICE, b"ssh-userauth"))

    def close(self):
        self.input.close()
        self.socket.close()

    def packet(self, payload):
        if not self.up:
            return ssh_packet(payload)
        padding = 16 + -(len(payload) + 1) % 16
        plain = counted(bytes([padding]) + payload + bytes(padding))
        return plain[:4] + self.up.cipher.encrypt(self.up.nonce(), plain[4:], plain[:4])

    def send(self, *payloads):
        self.socket.sendall(b"".join(map(self.packet, payloads)))

    def receive(self):
        """Empty at the end."""
        if not (length := self.input.read(4)):
            return b""
        body = self.input.read(int.from_bytes(length, "big") + (16 if self.down else 0))
        body = self.down.cipher.decrypt(self.down.nonce(), body, length) if self.down else body
        return body[1 : len(body) - body[0]]

    def ask(self, payload):
        """Returns the answer's kind."""
        self.send(payload)
        return self.receive()[0]

    def start_shell(self, largest_packet=32768, window=1 << 30):
        assert self.ask(message(LOGIN, b"guest", b"ssh-connection", b"none")) == LOGGED_IN
        self.send(message(OPEN, b"session", 0, window, largest_packet))
        self.channel = int.from_bytes(self.receive()[5:9], "big")
        self.send(message(REQUEST, self.channel, b"shell", False))

    def login_by_rsa(self, least_exponent):
        """A request that is rightly signed, by a new key."""
        secret = rsa.generate_private_key(65537, 2048).private_numbers()
        modulus, order = secret.p * secret.q, (secret.p - 1) * (secret.q - 1)
        exponent = next(each for each in itertools.count(least_exponent) if math.gcd(each, order) == 1)
        key = b"".join(map(counted, (b"ssh-rsa", integer(exponent), integer(modulus))))
        request = message(LOGIN, b"ada", b"ssh-connection", b"publickey", True, b"rsa-sha2-256", key)
        digest = SHA256_PREFIX + hashlib.sha256(counted(self.session) + request).digest()
        padded = int.from_bytes(b"\1" + (b"\0" + digest).rjust(254, b"\xff"), "big")
        signature = pow(padded, pow(exponent, -1, order), modulus).to_bytes(256, "big")
        return request + counted(counted(b"rsa-sha2-256") + counted(signature))
