"""What each HTTP path answers. The JSON under /api/ is in the files named for its routes."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from prometheus_client import CONTENT_TYPE_LATEST
from websockets.datastructures import Headers
from websockets.http11 import Response

from ..errors import RefusalError
from ..languages import Languages
from ..sessions import prices
from ..sessions.limits import RateLimits
from ..settings import Settings
from .caller import header, is_forwarded, listed_origin
from .front_page import FrontPage
from .lobby_routes import Desk
from .page import Index, read_page
from .record_routes import RecordRoutes
from .requests import HttpRequest
from .responses import refuse, respond, respond_json

# Found by path, since the server may not import the client.
_PAGE_FOLDER = Path(__file__).parents[2] / "client" / "web"


class Routes:
    """`trouble` says why fights must wait, if so, and `metrics` gives Prometheus's text."""

    def __init__(
        self,
        settings: Settings,
        languages: Languages,
        front_page: FrontPage,
        records: RecordRoutes,
        desk: Desk,
        limits: RateLimits,
        trouble: Callable[[], RefusalError | None],
        metrics: Callable[[], bytes],
    ) -> None:
        self._settings = settings
        self._front_page = front_page
        self._records = records
        self._desk = desk
        self._limits = limits
        self._trouble = trouble
        self._metrics = metrics
        self._page = read_page(_PAGE_FOLDER, languages, settings.title)

    async def answer(self, request: HttpRequest, address: str) -> Response:
        """Raises RefusalError."""
        file = self._page.get(request.path)
        if isinstance(file, Index):
            return await self._front_page.respond(file, request, address)
        if file:
            return file.respond(request.headers)
        match [unquote(part) for part in request.path[1:].removesuffix("/").split("/")]:
            case ["healthz"]:
                if trouble := self._trouble():
                    raise trouble
                return respond(b"ok\n", "text/plain")
            case ["metrics"]:
                self._charge("metrics", request.headers, address)
                # A tunnel has no rules for paths, so this one is ours.
                if is_forwarded(request.headers) and not self._settings.password:
                    raise RefusalError("not_found.metrics")
                return respond(self._metrics(), CONTENT_TYPE_LATEST)
            case ["api", *path] if path:
                return await self._answer_api(path, request, address)
            case _:
                raise RefusalError("not_found.page")

    async def _answer_api(self, path: list[str], request: HttpRequest, address: str) -> Response:
        origin = listed_origin(request.headers, self._settings)
        try:
            # A browser's preflight carries no password.
            if origin and request.method == "OPTIONS":
                response = respond(b"", "text/plain")
            else:
                self._charge(path[0], request.headers, address)
                if record := await self._records.answer(path, request, address):
                    response = respond_json(record)
                else:
                    response = await self._desk.answer(path, request, address)
        except RefusalError as error:
            response = refuse(error)
        if origin:
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Allow-Headers"] = "Authorization, Throwdown-Token"
        return response

    def _charge(self, route: str, headers: Headers, address: str) -> None:
        self._limits.check_password(_bearer(headers), address)
        if route not in prices.ROUTES:
            raise RefusalError("not_found.page")
        self._limits.work.spend(address, prices.ROUTES[route])


def _bearer(headers: Headers) -> str | None:
    scheme, _, password = (header(headers, "Authorization") or "").partition(" ")
    return unquote(password.strip()) if scheme.lower() == "bearer" else None
