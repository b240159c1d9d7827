"""Both promises of docs/architecture.md, held against the real code of every release."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.process import ServerProcess
from support.programs import missing

RELEASES = [
    pytest.param("2212f7d", id="1.0.0"),
]

REPO = Path(__file__).parents[2]
PACKAGES = ("bots", "cli", "client", "game", "migrations", "server")
MAIN = "from throwdown.cli.main import main; main()"


class Version:
    """Today's code, or with a folder the release in it. Both use today's dependencies."""

    def __init__(self, folder=None):
        self.interpreter = ("env", f"PYTHONPATH={folder or ''}", sys.executable, "-P")
        self.command = (*self.interpreter, "-c", MAIN)

    def python(self, *arguments, stdin="", env=None):
        """The output of a run that must succeed."""
        done = subprocess.run(
            [*self.interpreter, *map(str, arguments)],
            input=stdin,
            env=os.environ | (env or {}),
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def throwdown(self, *arguments, **options):
        return self.python("-c", MAIN, *arguments, **options)


@pytest.fixture(scope="session")
def today():
    return Version()


@pytest.fixture(scope="session", params=RELEASES)
def release(request, tmp_path_factory):
    archive = subprocess.run(
        ["git", "archive", request.param, *PACKAGES], cwd=REPO, capture_output=True
    )
    if archive.returncode:
        missing(f"commit {request.param} is not in this clone: git fetch --unshallow")
    (package := tmp_path_factory.mktemp("release") / "throwdown").mkdir()
    subprocess.run(["tar", "-x", "-C", package], input=archive.stdout, check=True)
    (package / "__init__.py").touch()
    release = Version(package.parent)
    # Or every test here would compare today's code with itself.
    found = release.python("-c", "import throwdown.cli as cli; print(cli.__file__)")
    assert Path(found.strip()).is_relative_to(package)
    return release


@pytest.fixture
def old_server(release, tmp_path):
    """The release's server, not yet started. It has the same database as `server`."""
    server = ServerProcess(tmp_path, release.command)
    yield server
    server.stop()
