"""Two ways to build and run the Dockerfile: Docker, or buildah where no engine runs.

`command` and `beside` give a command line. A volume is whatever `-v` takes before the colon.
"""

import json
import os
import re
import secrets
import shutil
import ssl
import subprocess
from pathlib import Path

import psutil
import pytest
from hosting.proxies import REPO
from platformdirs import user_cache_path

from support.programs import require_program


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done.stdout.strip()


def succeeds(*command):
    found = shutil.which(command[0])
    return bool(found) and subprocess.run(command, capture_output=True).returncode == 0


class Docker:
    # As in compose.yaml, on the smallest machine that the docs promise.
    _CONFINED = "--read-only --tmpfs /tmp --cap-drop ALL --cpus 1 --memory 512m"

    def __init__(self, dockerfile):
        self._name = f"throwdown-test-{secrets.token_hex(4)}"
        self._volumes = []
        output_of("docker", "build", "--file", dockerfile, "--tag", self._name, REPO)
        self.settings = json.loads(output_of("docker", "image", "inspect", self._name))[0]["Config"]

    def new_volume(self):
        self._volumes.append(output_of("docker", "volume", "create"))
        return self._volumes[-1]

    def command(self, volume, arguments=(), port=None):
        # An image that starts as root needs its privileges to give them up.
        confined = self._CONFINED.split() if self.settings.get("User") else []
        options = [*confined, "--volume", f"{volume}:/data"]
        if port:
            options += ["--name", self._name, "--publish", f"127.0.0.1:{port}:8765"]
        return ["docker", "run", "--rm", "--interactive", *options, self._name, *arguments]

    def beside(self, *program):
        return ["docker", "exec", self._name, *program]

    def signal(self, _runner, number):
        output_of("docker", "kill", "--signal", str(int(number)), self._name)

    def close(self):
        succeeds("docker", "rm", "--force", self._name)
        succeeds("docker", "volume", "rm", *self._volumes)
        succeeds("docker", "image", "rm", self._name)


class Buildah:
    """A chroot on the host's network, so the server is told to stay on loopback."""

    def __init__(self, dockerfile, folder):
        buildah = require_program("buildah", how="start Docker, or apt-get install buildah")
        if os.geteuid():
            pytest.fail("Without Docker, the image test must run as root.")
        self._folder = folder
        self._buildah = [buildah, "--storage-driver", "vfs"]
        self._buildah += ["--root", folder / "root", "--runroot", folder / "run"]
        self._serving = []

        base = self._do("from", "scratch")
        output_of("cp", "-a", f"{_stand_in_base()}/.", self._do("mount", base))
        self._do("config", "--env", "PATH=/usr/local/bin:/usr/sbin:/usr/bin", base)
        self._do("commit", "--rm", "--format", "docker", base, "stand-in")
        # pip must trust what this machine trusts.
        trust = f"{ssl.get_default_verify_paths().cafile}:/etc/ssl/certs/ca-certificates.crt:ro"
        options = "--isolation chroot --pull-never --format docker --build-arg BASE=stand-in"
        files = ("--volume", trust, "--file", dockerfile)
        self._do("build", *options.split(), *files, "--tag", "throwdown", REPO)
        described = json.loads(self._do("inspect", "--type", "image", "throwdown"))
        self.settings = described["Docker"]["config"]

    def new_volume(self):
        """As Docker does it: a copy of the image's folder, with its owner."""
        volume, container = self._folder / secrets.token_hex(4), self._new_container()
        output_of("cp", "-a", Path(self._do("mount", container), "data"), volume)
        self._do("rm", container)
        return volume

    def command(self, volume, arguments=(), port=None):
        run = [*self._buildah, "run", "--isolation", "chroot", "--volume", f"{volume}:/data"]
        run += ["--env", "THROWDOWN_HOST=127.0.0.1", "--env", f"THROWDOWN_PORT={port or 0}"]
        run += [self._new_container(), "--"]
        if port:
            self._serving = run
        return [*run, *self.settings["Entrypoint"], *(arguments or self.settings["Cmd"])]

    def beside(self, *program):
        return [*self._serving, *program]

    def signal(self, runner, number):
        """buildah doesn't pass signals on. Like Docker, aim at the container's first process."""
        family = psutil.Process(runner.pid).children(recursive=True)
        next(each for each in family if "buildah" not in each.cmdline()[0]).send_signal(number)

    def close(self):
        self._do("rm", "--all")
        self._do("rmi", "--all", "--force")

    def _new_container(self):
        container = self._do("from", "--pull-never", "throwdown")
        # In buildah a declared volume would hide ours.
        self._do("config", "--volume", "/data-", container)
        return container

    def _do(self, *arguments):
        return output_of(*self._buildah, *arguments)


def _stand_in_base():
    """Debian 13 with its Python 3.13: close to python:3.13-slim, and needs no image registry."""
    base = user_cache_path("throwdown", ensure_exists=True) / "trixie"
    if not base.exists():
        debootstrap = require_program("debootstrap", how="apt-get install debootstrap")
        partial = base.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        packages = "--include=python3,python3-venv,python3-pip,ca-certificates"
        output_of(debootstrap, "--variant=minbase", packages, "trixie", partial, *_apt_mirror())
        partial.rename(base)
    return base


def _apt_mirror():
    """This machine's Debian mirror in a list, or an empty one for debootstrap's own choice."""
    lists = [*Path("/etc/apt").glob("sources.list"), *Path("/etc/apt").glob("sources.list.d/*")]
    text = "\n".join(path.read_text() for path in lists)
    return re.findall(r"^(?:deb|URIs:).*?(https?://\S+/debian)/?(?:\s|$)", text, re.MULTILINE)[:1]
