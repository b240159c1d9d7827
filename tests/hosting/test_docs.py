"""The hosting pages keep up with the product."""

import os
import shutil
import subprocess
from unittest.mock import MagicMock, Mock

import pytest
from hosting.proxies import REPO

from throwdown.cli import admin
from throwdown.server.ops.export import COLUMNS
from throwdown.server.ops.metrics import Metrics
from throwdown.server.settings import Settings

HOSTING = (REPO / "docs/hosting.md").read_text("utf-8")
ADMIN = (REPO / "docs/admin.md").read_text("utf-8")


def test_every_setting_is_listed_with_its_default():
    for name, field in Settings.model_fields.items():
        if name == "in_container":
            assert "`THROWDOWN_IN_CONTAINER`" in HOSTING
        else:
            default = f"`{field.default}`" if isinstance(field.default, int | str) else ""
            assert f"| `--{name.replace('_', '-')}` | {default}" in HOSTING


def test_every_metric_is_listed():
    metrics = Metrics()
    metrics.follow_server(Mock(total=0), MagicMock(rounds_revealed=0), {})
    ours = [each for each in metrics.registry.collect() if each.name.startswith("throwdown")]
    assert ours
    for metric in ours:
        assert f"| `{metric.name}{'_total' * (metric.type == 'counter')}` |" in HOSTING


def test_every_admin_command_and_exported_field_is_listed():
    for command in admin.app.registered_commands:
        name = command.name or command.callback.__name__.replace("_", "-")
        assert f"throwdown admin {name}" in ADMIN
    for column in COLUMNS:
        assert f"`{column.replace('1', '0')}`" in ADMIN


@pytest.mark.parametrize(("status", "kept"), [(0, ["new"]), (1, ["old"])])
def test_the_nightly_backup_drops_old_ones_only_after_a_success(tmp_path, status, kept):
    shutil.copytree(REPO / "deploy", tmp_path / "deploy")
    (backups := tmp_path / "backups").mkdir()
    (old := backups / "lobby-old.db").write_text("old")
    os.utime(old, (0, 0))
    (docker := tmp_path / "docker").write_text(f"#!/bin/sh\nprintf new\nexit {status}\n")
    docker.chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    done = subprocess.run(tmp_path / "deploy/backup", env=env, capture_output=True)
    assert done.returncode == status
    assert [path.read_text() for path in backups.iterdir()] == kept
