#!/usr/bin/env python3
"""A Warren bot for both games. It walks to the nearest item or orb. docs/bots.md says how to run it."""

import json
import sys
from collections import deque
from itertools import product
from typing import Any

Json = dict[str, Any]
Cell = tuple[int, int, int]  # Segment, y, x. An orbs board is segment 0.
STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}


def cell_of(thing: Json) -> Cell:
    return thing.get("segment", 0), thing["y"], thing["x"]


def floor_of(level: Json) -> set[Cell]:
    wall = 1 if level["kind"] == "portals" else 0
    floor: set[Cell] = set()
    for segment, size in enumerate(level.get("segments", [level])):
        floor.update(
            product([segment], range(wall, size["height"] - wall), range(wall, size["width"] - wall))
        )
    for segment, y, x in map(cell_of, level["buildings"]):
        floor.difference_update(product([segment], range(y, y + 4), range(x, x + 6)))
    return floor


def choose(level: Json, floor: set[Cell], state: Json) -> str:
    you = state["you"]
    goals = set(map(cell_of, state["items"] + state.get("orbs", [])))
    enemies = set(map(cell_of, state.get("enemies", [])))
    portals = {
        cell_of(end): (end["to_segment"], end["to_y"], end["to_x"]) for end in level.get("portals", [])
    }
    seen = {cell_of(rival) for rival in state["rivals"] if level["mode"] == "versus"} | {cell_of(you)}
    queue, way = deque([(cell_of(you), "", 0)]), "up"
    while queue:  # A breadth-first search. Each entry has the first step that leads to it.
        (segment, y, x), first, steps = queue.popleft()
        way = first or way
        if first and (segment, y, x) in goals:
            break
        for name, (down, right) in STEPS.items():
            cell = portals.get((segment, y + down, x + right), (segment, y + down, x + right))
            if cell in floor and cell not in seen and (cell not in enemies or you["power"] > steps + 1):
                seen.add(cell)
                queue.append((cell, first or name, steps + 1))
    if "facing" in you:  # In portals, up steps forward, and right turns.
        return "up" if way == you["facing"] else "right"
    return way


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "level":
        level, floor = message, floor_of(message)
    elif message["type"] == "state" and message["outcome"] == "playing":
        print(json.dumps({"move": choose(level, floor, message)}), flush=True)
