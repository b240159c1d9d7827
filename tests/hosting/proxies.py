"""A real nginx or Caddy on loopback, running a config from the docs."""

import http.client
import os
import re
import ssl
import subprocess
import time
from contextlib import closing, suppress
from itertools import cycle
from pathlib import Path

from support.process import free_port
from support.programs import require_program

REPO = Path(__file__).parents[2]
COMPOSE = "Caddy, as in compose.yaml"
CLUSTER = "Caddy, as in compose.cluster.yaml"
CONFIGS = {
    **dict(
        re.findall(
            r"^## ([^\n]+)\n(?:(?!^## ).)*?^```(?:nginx|caddyfile)\n(.*?)^```",
            (REPO / "docs/proxies.md").read_text("utf-8"),
            re.MULTILINE | re.DOTALL,
        )
    ),
    COMPOSE: (REPO / "deploy/Caddyfile").read_text("utf-8"),
    CLUSTER: (REPO / "deploy/cluster.Caddyfile").read_text("utf-8"),
}

_NGINX_AROUND = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include site.conf;
}
"""
# Caddy signs its own certificate, and touches neither the network nor the system's trust store.
_CADDY_AROUND = """{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port {$PORT}
    servers {
        protocols h1 h2
        timeouts {
            %s
        }
    }
}
import site.conf
"""


class Proxy:
    def __init__(self, name, folder, *lobby_ports):
        self.port = free_port()
        self.is_nginx = name.startswith("nginx")
        self.prefix = "/rps/" if "sub-path" in name else "/"
        self.url = f"https://localhost:{self.port}{self.prefix}"
        self.socket_url = f"wss://localhost:{self.port}{self.prefix}ws"
        self._folder = folder
        lobbies = cycle(f"127.0.0.1:{port}" for port in lobby_ports)
        self._config = re.sub(
            r"(127.0.0.1|throwdown\d?):8765", lambda _: next(lobbies), CONFIGS[name]
        )
        self._process = None

    def start(self, timeout=None):
        """`timeout` shortens how long the proxy lets a connection be quiet."""
        command = self._set_up_nginx(timeout) if self.is_nginx else self._set_up_caddy(timeout)
        (self._folder / "site.conf").write_text(
            self._config.replace("games.example.com", "localhost")
        )
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self._folder))
        env = {"PATH": os.environ["PATH"], "DOMAIN": "localhost", "PORT": str(self.port), **homes}
        log = self._folder / "proxy.log"
        with log.open("wb") as file:
            self._process = subprocess.Popen(
                command, cwd=self._folder, env=env, stdout=file, stderr=file
            )
        deadline = time.monotonic() + 60
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                self.tls = ssl.create_default_context(cafile=self.authority)
                if self.get(self.prefix + "healthz").status == 200:
                    return self
            time.sleep(0.05)
        raise AssertionError(f"the proxy did not come up:\n{log.read_text()}")

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    def get(self, target, headers=None):
        """The target goes on the wire just as it is written."""
        connection = http.client.HTTPSConnection(
            "localhost", self.port, context=self.tls, timeout=30
        )
        with closing(connection):
            connection.request("GET", target, headers=headers or {})
            response = connection.getresponse()
            response.body = response.read()
            return response

    def _set_up_nginx(self, timeout):
        nginx = require_program("nginx", "/usr/sbin/nginx", how="apt-get install nginx")
        openssl = require_program("openssl", how="apt-get install openssl")
        self.authority = self._folder / "fullchain.pem"
        request = """req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1
            -keyout privkey.pem -out fullchain.pem -subj /CN=localhost
            -addext subjectAltName=DNS:localhost"""
        subprocess.run(
            [openssl, *request.split()], cwd=self._folder, check=True, capture_output=True
        )
        self._replace("/etc/letsencrypt/live/games.example.com", str(self._folder))
        self._replace("listen 443", f"listen 127.0.0.1:{self.port}")
        if timeout:
            self._replace("proxy_read_timeout 60s", f"proxy_read_timeout {timeout}s")
        (self._folder / "nginx.conf").write_text(_NGINX_AROUND)
        return [nginx, "-p", self._folder, "-c", "nginx.conf", "-e", "stderr"]

    def _set_up_caddy(self, timeout):
        caddy = require_program("caddy", how="apt-get install caddy")
        self.authority = self._folder / "caddy/pki/authorities/local/root.crt"
        kinds = ("read_body", "write", "idle") if timeout else ()
        timeouts = "\n".join(f"{kind} {timeout}s" for kind in kinds)
        (self._folder / "Caddyfile").write_text(_CADDY_AROUND % timeouts)
        return [caddy, "run", "--config", "Caddyfile"]

    def _replace(self, old, new):
        assert old in self._config
        self._config = self._config.replace(old, new)
