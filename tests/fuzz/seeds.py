"""Where each fuzz target starts from. The bytes 0x1c to 0x1f are explained in dialects.cpp."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WIN = b"awwdwwdwwwddwwwawdwwww"
WORDS = (
    b"edit orbs portals drafts discard publish published unpublish unlisted by/ada/x try ------ --&&-- "
    b"progress review ladder practise ladder-3-ACEFHJ "
    b"games play host rooms join watch resume daily top ghost runs replay export continue pause go next back "
    b"speed takeover start bot kick follow hint undo retry restart leave name who say mute unmute screen text "
    b"claim login link devices revoke logout game lock unlock admit now client-remembers guest1 \xe2\x80\x8c "
    b"help quit protocol private coop versus race demo line slash easy hard latecomer tick abandon assist "
    b"2147483647 10000 \xef\xbb\xbf \xff\xfe \xe7\x8c\xab \xcc\x81 \x1b[A \x1b[B \xff\xfa\x1f \xff\xf0 \xff\xfd "
    b"\x1b[200~ \x1b[201~ \x1b\x7f \x1b\x1b[A \x1b[M \x1b[7$ \x1bP \x1b\\ \xff\xfd\x19 \xff\xfe\x03 \xff\xf2 HTTP/1.1 "
    b'json "do": "move": "id": "up" "quit" null 1e999 -0 \\u0000 \\ud83d [[[['
).split(b" ")


def games():
    for path in sorted((ROOT / "game_files").rglob("*.txt")):
        levels = [line for line in path.read_text().splitlines() if line.endswith(".txt")]
        yield path.read_bytes() + b"".join(
            f"\f{name}\n".encode() + (path.parent / name).read_bytes() for name in levels
        )
    yield "\ufeff1 4\r\n? / w s q\r\nA B 0 0\r\nI 0 3\r\n".encode("utf-16-le")


def pictures():
    yield b"Score: 0\n**********\n*o ------*\n*$ ------*\n*X --&&--*\n** --&&--*\n**********\n"
    yield b"o.x\r\n\r\n *$"


def runs():
    yield (ROOT / "tests/fixtures/format-1.run").read_bytes().rpartition(b"checksum")[0]
    for mode in b"coop", b"versus", b"race":
        yield (
            b"warren run 1\nrules 1\ngame line\nmode "
            + mode
            + b"\nplayer 1 ada\nplayer 2 bo\nlatecomer 3 cy\n"
            b"file game.txt\n|2 5\n|\n|A B 0 0\n|I 0 4\n|I 1 4\n"
            + (b"" if mode == b"coop" else b"1000 1 tick\n" * 3)
            + b"100 1 key right\n100 2 key left\n5 2 leave\n"
        )


def text():
    yield b"POST / HTTP/1.1\r\nHost: here\r\n\r\nsay hi\n"
    yield b"\xff\xfd\x19\xff\xfe\x03host line coop\nstart\nsay \xc4\xe3\nsay hi\nsas\ns\x1fay q\n\xff\xf2sa\x04"
    yield b"name ada\r\ngames\r\nplay demo\r\nw\n/hint\n\x1f/undo\n/restart\n" + WIN + b"\ntop demo\nruns\nquit\n"
    yield b"client-remembers ada\nplay line\nddd\nclaim ada\nlink\ndevices\nplay now\nlock\ngame demo race\nrevoke 1\nlogout\n"
    yield b"play line\nwddd\nreview\nprogress\npractise demo 1\nq\nscreen\ns\rwdddedaqvqrdddnq"
    yield b"play line\nddd\nghost line\n\x1f\x1f\x1fd\x1fd\x1fd\x1f\x1c\x1ewho\nsay hi\x08o\xff\xf6\xff\xfd\x01\n"
    for mode in b"coop", b"versus", b"race":
        yield (
            b"host line "
            + mode
            + b"\nbot hard\n\x1ejoin \x1d\nsay \xe7\x8c\xab\n\x1estart\n\x1f\x1f\x1fd\x1e"
            b"a\x1fd\n/mute guest2\n\x1c\x1e/kick 3\n/leave\n"
        )


def screen():
    yield b"\rt\x1b[200~hi\rq\x1b[201~\x1b\x7f\r\x1b[200~q\x1f\x1b\x1b[A\x1b[M qq\x1bP>|q\x1b\\\x1b[7$\x1b[8~\tW\xd1\x86\xe9"
    yield b"text\nhost line coop\nstart\n/screen\nqnq\x1b[200~y\x1b[201~ddd\x1f\x1f\x1f\r\x1f\rqy\x1b[200~\x03\x1f"
    yield b"\xff\xfd\x01\xff\xfd\x03\xff\xfb\x1f\xff\xfa\x1f\x00\x28\x00\x0c\xff\xf0\r\x00\x1b[B\r\x00dh\x1fu?\x1b\x1fq"
    yield b"text\nplay demo\n/screen\n" + WIN + b"\x1f \x1b[B\x1b[B\r\r\rthello\r\x0c"
    yield b"text\nhost line versus\nscreen\n\x1etext\nwatch \x1d\nscreen\n\x1e\x1b[B\r\x1b[A\r\x1f\x1f\x1fdd\x1e2\x1b[C"


def counted(data):
    return bytes([len(data)]) + data


def client():
    enter, down = b"\x04\x02\x81\x80\x44", b"\x04\x02\x85\x80\x44"
    keys = b"".join(counted(bytes([2, key])) for key in WIN)
    paste = b"\x04\x02\x80\xb0\x03\x02\x02q\x04\x02\x82\xb0\x03\x04\x02\x81\xb0\x03"
    for display in 0, 1:
        for opening in b"", b"play demo", b"host line coop":
            hello = counted(bytes([1, display]) + counted(b"ada") + counted(opening) + b"\1")
            yield hello + enter + down + enter + paste + keys + b"\x1f" + counted(b"\3")


def page():
    def tap(row, label):
        return counted(bytes([32, row]) + counted(label))

    back, ping, talk = counted(b"\x22"), counted(b"\x23"), counted(b"\2t")
    for opening in b"", b"play demo", b"host line versus":
        hello = counted(b"\1\1" + counted(b"ada") + counted(opening) + b"\1")
        answer = counted(b"\x21" + counted("h\u00e9llo".encode()))
        yield hello + talk + answer + ping + tap(0, b"Start the game") + counted(b"\2w") + back + back + tap(
            1, b""
        )

    for opening in b"edit orbs", b"edit portals", b"edit demo":
        hello = counted(b"\1\1" + counted(b"ada") + counted(opening) + b"\1")
        stroke = b"".join(counted(bytes([37, phase, 3, x])) for phase, x in ((0, 4), (1, 12), (2, 12)))
        keys = (
            b"\x1f" if key == 0x1F else stroke if key == 0x2E else counted(bytes([2, key]))
            for key in b".2.o3.m.x.uyg]l.\x1frfbpw\x1fqv\x1f\x1fq>z"
        )
        yield hello + b"".join(keys) + counted(b"\x21" + counted(b"5 9")) + back + b"\x1c"


def request():
    yield rb'{"id": -1.5e3, "move": "left", "more": [{"a": null}, true]}'
    yield rb'{"id": "\u00e9\ud83d\ude00", "do": "/say \"hi\" \\"}'


def json():
    def lines(*wishes):
        moves = (b"left", b"right", b"up", b"down")
        return b"".join(b'{"%s": "%s"}\n' % (b"move" if wish in moves else b"do", wish) for wish in wishes)

    yield b"\r\n".join(request())
    yield lines(
        b"games", b"help", b"claim ada", b"link", b"devices", b"play demo", b"up", b"undo", b"hint"
    ) + b"\x1f"
    yield lines(b"play line", b"up", *[b"right"] * 3, b"runs", b"review") + b"\x1f" + lines(
        b"top line", b"progress"
    )
    upload = b'{"file": "game.txt", "text": "1 3\\n\\no O 0 0\\nI 0 2"}\n'
    yield lines(b"claim ada") + upload + lines(b"publish x") + b"\x1f" + lines(b"published", b"unpublish x")
    for mode in b"coop", b"versus", b"race":
        joins = b"\x1e" + lines(b"rooms", b"join \x1d", b"say hi", b"who") + b"\x1e"
        moves = (
            lines(b"right", b"right")
            + b"\x1f\x1f\x1f\x1f\x1e"
            + lines(b"down", b"follow 1")
            + b"\x1f\x1c\x1e"
        )
        yield lines(b"host line " + mode, b"bot") + joins + lines(b"start") + moves + lines(
            b"kick 3", b"leave"
        )


def ssh():
    for user in b"a", b"bo", b"ada", b"cyan", b"beatrix":
        yield user + b"\n\nclaim\rdevices\rlogout\rprotocol 1\r\x1c\r"
        yield user + b"\nplay demo\n" + WIN
        yield user + b"\nhost line coop\n\x1e/join \x1d\n\x1c/join \x1d\n\x1e\r/start\ndd"


def http():
    yield b"https://[::1]:443/games/warren"
    yield b'HEAD /warren/main.js?a=b HTTP/1.0\r\nIf-None-Match: "1"\r\n\r\n'
    yield b"POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\nContent-Length: 1\r\n\r\n0\r\n"
    yield (
        b"GET /ws HTTP/1.1\r\nHost: localhost:80\r\nOrigin: http://localhost:80\r\nConnection: upgrade\r\n"
        b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        b"X-Forwarded-For: 192.0.2.1, ::1\r\n\r\n"
    )


def server():
    line = b"\1\1\1\2" + counted(b"Score: 1") + b"\0"
    frames = [b"\0\0\2\3\0\0\6\0$\3\0" + line * 2 + b"\0\0", line + b"\2\3\1\2\1\4o\2\0\0\0\0\0\2\2"]
    messages = [b"\1\1", b"\5" + counted(b"TOKEN"), *(b"\2" + counted(frame) for frame in frames)]
    messages += [b"\3\0" + counted(b"Enter input: "), b"\4\0" + counted(b"Goodbye.")]
    yield b"Warren 0.1.0\r\nwarren> \0" + b"".join(map(counted, messages))
    yield b"Warren cannot take you.\r\nThis server is full.\r\n"


SEEDS = {"game": games, "run": runs, "text": text, "screen": screen, "client": client, "server": server}
SEEDS.update(page=page, ssh=ssh, http=http, json=json, request=request, picture=pictures)
