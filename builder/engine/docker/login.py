"""Reads Docker's settings for registries: stored credentials, credential helpers and certificates."""

import ipaddress
import os
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from docker import auth
from docker.errors import DockerException

from builder.engine.docker.client import Connection
from builder.errors import HostError
from builder.registry.certificates import Certificates, read_certificates
from builder.registry.login import Login

_CERTIFICATES = Path("/etc/docker/certs.d")


@dataclass(frozen=True)
class DockerLogins:
    connection: Connection
    program: str = "docker"

    def login(self, host: str) -> Login | None:
        return find_login(host)

    def certificates(self, host: str) -> Certificates:
        return find_certificates(host)

    def is_insecure(self, host: str) -> bool:
        return is_insecure(host, self.connection)


def find_login(host: str, file: Path | None = None) -> Login | None:
    """Read Docker's config.json, or another `file` of that format."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # The SDK warns of a missing helper, and then raises an error anyway.
            settings = auth.load_config(str(file) if file else None)
            found = {key.lower(): value for key, value in (settings.resolve_authconfig(host) or {}).items()}
    except (DockerException, RuntimeError, OSError, TypeError) as error:
        fix = "Check credsStore and credHelpers in Docker's config.json, and that the helper is on the PATH."
        raise HostError(f"Docker's credentials for {host} cannot be read: {error}", fix) from None
    if found.get("identitytoken"):
        return Login(None, found["identitytoken"])
    return Login(found["username"], found["password"]) if found.get("username") else None


def find_certificates(host: str) -> Certificates:
    """Read the folders of Docker, rootless Docker and Docker Desktop, since `release` has no engine to ask."""
    rootless = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "docker/certs.d")
    return read_certificates(host, [_CERTIFICATES, rootless, Path.home() / ".docker/certs.d"])


def is_insecure(host: str, connection: Connection | None = None) -> bool:
    """Tell whether Docker would fall back to plain HTTP: on loopback, or for a registry configured as insecure."""
    name = urlsplit(f"//{host}").hostname or ""
    try:
        address = ipaddress.ip_address("127.0.0.1" if name == "localhost" else name)
    except ValueError:
        address = None
    if address and address.is_loopback:
        return True
    with suppress(HostError), (connection or Connection()).use() as client:
        settings = client.info().get("RegistryConfig") or {}
        networks = map(ipaddress.ip_network, settings.get("InsecureRegistryCIDRs") or ())
        listed = not (settings.get("IndexConfigs") or {}).get(host, {}).get("Secure", True)
        return listed or any(address and address in network for network in networks)
    return False
