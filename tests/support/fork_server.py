"""Imports Throwdown once, then forks a `throwdown` command for each request from forking.py."""

import gc
import importlib
import json
import os
import pkgutil
import signal
import socket
import sys

from throwdown.cli.main import main


def import_everything():
    for package in map(importlib.import_module, ("throwdown.cli", "throwdown.server")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    gc.freeze()


def next_command(requests):
    """Returns only in a new process, which is to run the request."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        _, descriptors, _, _ = socket.recv_fds(requests, 1, 4)
        if not descriptors:
            sys.exit()
        if os.fork() == 0:
            break
        for descriptor in descriptors:
            os.close(descriptor)

    requests.close()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    *streams, caller = descriptors
    with socket.socket(fileno=caller) as caller, caller.makefile() as lines:
        request = json.loads(lines.readline())
        if (pid := os.fork()) == 0:
            return request, streams
        # This one stays behind to report, since only a parent can learn an exit status.
        try:
            for descriptor in streams:
                os.close(descriptor)
            caller.send(pid.to_bytes(4))
            caller.send(os.waitpid(pid, 0)[1].to_bytes(4))
        finally:
            os._exit(0)


def become(request, streams):
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(streams[number], number)
        os.close(streams[number])
        old, mode = getattr(sys, name), "w" if number else "r"
        buffering = 1 if name == "stderr" else -1
        new = os.fdopen(number, mode, buffering, old.encoding, old.errors, "\n", closefd=False)
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    sys.argv = request["argv"]


if __name__ == "__main__":
    import_everything()
    become(*next_command(socket.socket(fileno=int(sys.argv[1]))))
    main()
