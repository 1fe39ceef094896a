"""Bots for the tests, good and bad."""

import shlex
import sys
from pathlib import Path

from harness import ROOT

PYTHON = f"{shlex.quote(sys.executable)} -S -B"
STARTER = f"{PYTHON} {shlex.quote(str(ROOT / 'examples/bot.py'))}"


def answering(action):
    """A shell bot that does this at each state. It starts far sooner than Python."""
    return f"""while read -r line; do case $line in '{{"type":"state"'*) {action};; esac; done"""


def always(move):
    return answering(f"""echo '{{"move": "{move}"}}'""")


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False
