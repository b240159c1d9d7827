"""The Node process in which the page runs. It moves only when called, so time stays virtual."""

import asyncio
import json
import re
import subprocess
from pathlib import Path


class Node:
    def __init__(self, program):
        command = [program, "--experimental-vm-modules", "--no-warnings", "tabs.js"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self.process = subprocess.Popen(command, cwd=Path(__file__).parent, **pipes)
        self.networks = {}
        self.faults = []
        self._tick = None

    def call(self, command, **fields):
        loop = asyncio.get_running_loop()
        line = json.dumps({"command": command, "now": round(loop.time() * 1000, 3), **fields})
        print(line, file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        self.faults += reply["faults"]
        self.faults += re.findall(r"\{[a-z_]+\}", str(reply.get("result")))  # an empty placeholder
        if self._tick:
            self._tick.cancel()
        if "due" in reply:
            self._tick = loop.call_at(reply["due"] / 1000 + 1e-5, self.call, "tick")
        for each in reply["effects"]:
            getattr(self.networks[each["tab"]], each["effect"])(*each["args"])
        return reply.get("result")

    def reset(self):
        """Close every tab, and return what went wrong in them."""
        self.call("reset")
        for network in self.networks.values():
            network.unplug()
        faults, self.faults, self.networks = self.faults, [], {}
        return faults
