"""A client of the JSON dialect, which holds every message to the schema."""

import itertools
import json

from harness import ROOT, need_debian_module

jsonschema = need_debian_module("jsonschema")


def closed(schema):
    """The schema lets later versions add fields. This version may send none that it does not describe."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if schema.get("type") == "object" else {}
    return {**{name: closed(value) for name, value in schema.items()}, **strict}


SCHEMA = json.loads((ROOT / "docs/bots.schema.json").read_text())
DOWN, UP = (
    jsonschema.Draft202012Validator({"$defs": closed(SCHEMA["$defs"]), "$ref": f"#/$defs/{side}"})
    for side in ("down", "up")
)


def checked(line):
    message = json.loads(line)
    DOWN.validate(message)
    return message


class JsonClient:
    """`seen` has all that came up to the last reply, since the request before it."""

    def __init__(self, stream, write=None, switches=True):
        self.stream, self.write, self.ids = stream, write or stream.send, itertools.count(1)
        self.seen, self.last = [], {}
        if switches:
            self.write("json 1\n")
            assert stream.until("\n{").endswith("warren> \n{")
            stream.unread = b"{" + stream.unread
        assert self.next()["event"] == "hello"

    def next(self):
        message = checked(self.stream.until("\n"))
        self.last[message.get("event", message["type"])] = message
        self.seen.append(message)
        return message

    def until(self, kind, **fields):
        """The next message of that type or event, with those fields."""
        while True:
            message = self.next()
            if message.get("event", message["type"]) == kind and fields.items() <= message.items():
                return message

    def raw(self, line):
        self.seen = []
        self.write(line + "\n")
        return self.until("reply")

    def ask(self, **request):
        UP.validate(request := {"id": next(self.ids), **request})
        reply = self.raw(json.dumps(request))
        assert reply["id"] == request["id"], reply
        return reply

    def do(self, command):
        reply = self.ask(do=command)
        assert reply["ok"], (command, reply)
        return reply

    def refusal(self, command):
        return self.ask(do=command)["error"]["code"]

    def move(self, *moves):
        """Returns the last state."""
        for move in moves:
            assert (reply := self.ask(move=move))["ok"], reply
        return self.last["state"]

    def kinds(self):
        return [message.get("event", message["type"]) for message in self.seen]
