#!/usr/bin/env python3
"""Times the opening of run files that are full of undos, up to the largest size.

    tests/bench/run_file.py
"""

import hashlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import WARREN  # noqa: E402

HEAD = "warren run 1\nrules 1\ngame yard\nmode solo\nplayer 1 ada\nfile game.txt\n|2 9\n|a d w s q\n|A B 0 0\n|I 0 8\n"
KEY, UNDO = "0 1 key down\n", "0 1 undo\n"


def seconds_to_open(path: Path, pattern: str, megabytes: int) -> float:
    """The first frame is printed once every event has been played and checked."""
    text = HEAD + KEY * 1000 + pattern * (((megabytes << 20) - 20_000) // len(pattern))
    path.write_text(f"{text}checksum {hashlib.blake2b(text.encode(), digest_size=32).hexdigest()}\n")
    began = time.monotonic()
    with subprocess.Popen([WARREN, "replay", path, "--print"], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "Score: 0\n"
        process.kill()
    return time.monotonic() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name, pattern in ("a key and an undo", KEY + UNDO), (
            "1,000 undos and 1,000 keys",
            UNDO * 1000 + KEY * 1000,
        ):
            times = (
                f"{size} MB {seconds_to_open(Path(scratch, 'run'), pattern, size):.2f} s"
                for size in (4, 16, 64)
            )
            print(f"{name}: {', '.join(times)}")
