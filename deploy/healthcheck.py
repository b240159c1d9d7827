"""The image's HEALTHCHECK, since its base has no curl. What it prints is in `docker inspect`."""

import os
import sys
from http.client import HTTPConnection, HTTPException

# As the server reads them. Kubernetes may have set the first to tcp://…
given = (os.environ.get(name, "") for name in ("THROWDOWN_PORT", "PORT"))
port = int(next(filter(str.isdigit, given), 8765))
try:
    connection = HTTPConnection("127.0.0.1", port, timeout=4)
    connection.request("GET", "/healthz")
    response = connection.getresponse()
    print(response.read().decode().strip())
except (OSError, HTTPException) as error:
    sys.exit(f"No answer on port {port}: {error}")
sys.exit(response.status != 200)
