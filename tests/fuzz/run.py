"""Runs libFuzzer targets from their seeds. scripts/fuzz builds them first, and explains the arguments."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from seeds import ROOT, SEEDS, WORDS

BUILD = ROOT / "build-sanitize"
SHORT_RUNS = {"game": 10_000, "run": 5_000, "server": 10_000, "text": 1_000, "screen": 1_000, "client": 1_000}
SHORT_RUNS.update(page=500, ssh=500, http=20_000, json=500, request=20_000, picture=5_000)


def fuzz(target, seconds):
    # A store is made for each input, which is far quicker in memory.
    with tempfile.TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None) as scratch:
        # A long run keeps what it has learnt. A short one starts afresh, so that it does the same each time.
        corpus = (BUILD if seconds else Path(scratch)) / "corpus" / target
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(SEEDS[target]()):
            (corpus / f"seed-{number}").write_bytes(seed)
        words = Path(scratch, "words")
        words.write_text("".join('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in WORDS))
        limits = [f"-max_total_time={seconds}"] if seconds else ["-seed=1", f"-runs={SHORT_RUNS[target]}"]
        options = [f"-dict={words}", "-max_len=4096", "-timeout=60", f"-artifact_prefix={BUILD}/{target}-"]
        done = subprocess.run(
            [BUILD / "warren-fuzz", *limits, *options, corpus],
            env={**os.environ, "WARREN_FUZZ": target, "TMPDIR": scratch},
            stderr=subprocess.PIPE,
            errors="replace",
        )
    if done.returncode == 0:
        runs, edges = re.search(r"#(\d+)\s+DONE\s+cov: (\d+)", done.stderr).groups()
        print(f"{target}: {runs} inputs, {edges} edges, nothing found", flush=True)
    else:
        print(f"{done.stderr[-8000:]}\n{target}: FAILED", flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/fuzz")
    parser.add_argument("--seconds", type=int, help="for each target; without it, a short seeded run")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(SEEDS)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(SEEDS):
        parser.error(f"there is no target called {unknown.pop()}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sys.exit(
            not all(
                list(pool.map(lambda target: fuzz(target, arguments.seconds), arguments.targets or SEEDS))
            )
        )
