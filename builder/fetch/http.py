"""Makes HTTP requests with a route's proxy, CA and credentials, and retries them. Messages never show credentials."""

from collections.abc import Callable, Mapping
from typing import TypeVar
from urllib.parse import unquote, urlsplit

import requests
import urllib3

from builder.errors import HostError, TfmatrixError, causes
from builder.fetch.settings import Route
from builder.parallel import woken_by
from builder.retry import TemporaryFailure, asked_wait, is_temporary, retrying
from builder.urls import redact

Result = TypeVar("Result")

CONNECTIONS = 8
_MIRROR_FIX = "Check the network and HTTPS_PROXY, or name a mirror under mirrors in the matrix."


class NotFound(TfmatrixError):
    pass


class Forbidden(HostError):
    pass


class WorthRetrying(TfmatrixError):
    """The code that reads a response raises this when a retry may succeed."""


class Http:
    def __init__(self, route: Route) -> None:
        self._route = route
        self._logins: dict[tuple[str, str], tuple[str, str]] = {}
        self._session = requests.Session()
        self._session.headers["User-Agent"] = "tfmatrix"
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, requests.adapters.HTTPAdapter(pool_maxsize=CONNECTIONS))
        if route.trusted_hosts or route.verify is False:
            urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)

    def get(
        self,
        url: str,
        read: Callable[[requests.Response], Result],
        headers: Mapping[str, str] | None = None,
        *,
        retry: bool = True,
    ) -> Result:
        """Pass the streamed response to `read` and return its result. Temporary errors are retried, also in `read`."""

        def attempt() -> Result:
            wait = 0
            try:
                with self._send(url, headers) as response, woken_by(response.raw.shutdown):
                    if response.ok:
                        return read(response)
                    failure, wait = _refusal(url, response), asked_wait(response.headers)
                    if not is_temporary(response.status_code):
                        raise failure
            except WorthRetrying as error:
                failure = error
            except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
                failure = _unreachable(url, error)
            raise TemporaryFailure(failure, wait) if retry else failure

        return retrying(attempt)

    def _send(self, url: str, headers: Mapping[str, str] | None) -> requests.Response:
        parts = urlsplit(url)
        host = parts.netloc.rpartition("@")[2]
        if parts.username:  # Remember the login: an index's links to its own files carry no password.
            self._logins[parts.scheme, host] = unquote(parts.username), unquote(parts.password or "")
        route = self._route
        trusted = host in route.trusted_hosts or parts.hostname in route.trusted_hosts
        return self._session.get(
            parts._replace(netloc=host).geturl(),
            headers=headers,
            auth=self._logins.get((parts.scheme, host)),
            stream=True,
            timeout=route.timeout,
            verify=not trusted and route.verify,
            cert=route.client_cert,
            proxies={} if requests.utils.should_bypass_proxies(url, None) else dict(route.proxies),
        )


def is_delimited(response: requests.Response) -> bool:
    """Tell whether a broken connection would be noticed. Otherwise it looks like the end of the body."""
    return "Content-Length" in response.headers or "chunked" in response.headers.get("Transfer-Encoding", "").lower()


def _refusal(url: str, response: requests.Response) -> TfmatrixError:
    message = f"{redact(url)} answered {response.status_code} {response.reason}."
    if response.status_code in (404, 410):
        return NotFound(message)
    if response.status_code in (401, 403):
        kind = Forbidden if response.status_code == 403 else HostError
        return kind(message, "Check the user name and password for it, in its URL or in ~/.netrc.")
    return HostError(message, "Try again later, or name another mirror under mirrors in the matrix.")


def _unreachable(url: str, error: Exception) -> HostError:
    """Describe a connection error. The library's message is left out, since it shows URLs, even the proxy's."""
    if isinstance(error, requests.exceptions.SSLError):
        fix = "If the network inspects TLS, put the path of its CA bundle in SSL_CERT_FILE."
        return HostError(f"Cannot make a trusted connection to {redact(url)}.", fix)
    if isinstance(error, requests.exceptions.ProxyError):
        cause = "the proxy did not connect"
    elif any(isinstance(each, requests.Timeout | TimeoutError) for each in causes(error)):
        cause = "it stopped answering"
    elif isinstance(error, requests.ConnectionError):
        cause = "no connection could be made"
    elif isinstance(error, ValueError):
        cause = "it, or the proxy, is not an http or https address"
    else:
        cause = "the transfer was interrupted"
    return HostError(f"Cannot download {redact(url)}: {cause}.", _MIRROR_FIX)
