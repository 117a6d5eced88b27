"""Signs pushed images with cosign."""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from builder.errors import HostError, InputError
from builder.fetch.programs import install_programs
from builder.fetch.sources import Sources
from builder.registry.client import Registry

# The flags below are those of cosign 3.
_MAJOR, _SPEC = "v3.", "cosign >=3.0.4,<4"
# With a key, nothing is sent to Sigstore's public services, whose log would show a private image's digest to all.
# These files name no service, and cosign would otherwise download Sigstore's own.
_NO_SERVICES = Path(__file__).with_name("no-services")
_PRIVATE = tuple(f"--{name}={_NO_SERVICES / name}.json" for name in ("signing-config", "trusted-root"))
# GitLab sets the first for a job with `id_tokens`, and GitHub the second for one with `id-token: write`.
_IDENTITY_VARIABLES = ("SIGSTORE_ID_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_URL")


@dataclass(frozen=True)
class Signer:
    """`key` is a file, or any address that cosign takes. With none, Sigstore certifies the CI job's identity."""

    cosign: str
    key: str | None = None

    def command(self, registry: Registry, digest: str) -> list[str]:
        route = registry.session.route
        flags = [f"--key={self.key}", *_PRIVATE] if self.key else []
        if route.origin.startswith("http:"):
            flags.append("--allow-http-registry")
        flags.append(f"--registry-cacert={route.verify}" if route.verify else "--allow-insecure-registry")
        if route.client:
            flags += [f"--registry-client-cert={route.client[0]}", f"--registry-client-key={route.client[1]}"]
        return [self.cosign, "sign", "--yes", *flags, f"{registry.repository}@{digest}"]

    def sign(self, registry: Registry, digest: str) -> None:
        login, variables = registry.session.login, {}
        if login and login.user:  # Other users could read a flag. For an identity token, cosign asks Docker itself.
            variables = {"COSIGN_REGISTRY_USERNAME": login.user, "COSIGN_REGISTRY_PASSWORD": login.secret}
        if reason := _failure(self.command(registry, digest), variables):
            message = f"cosign cannot sign {registry.repository}@{digest}, so no tag was moved: {reason}"
            raise HostError(message, "Fix that, and push again. The image is not sent twice.")


def make_signer(sources: Sources, key: str | None) -> Signer:
    """Check what signing needs, so that nothing is built in vain."""
    if not key and not any(map(os.environ.get, _IDENTITY_VARIABLES)):
        fix = "Use it in a CI job that has one, put a token in SIGSTORE_ID_TOKEN, or sign with --sign-key."
        raise InputError("--sign needs an identity token, and there is none.", fix)
    cosign = find_cosign(sources)
    if key and (reason := _failure([cosign, "public-key", f"--key={key}"], {})):
        fix = "Name the private key that `cosign generate-key-pair` wrote, and put its password in COSIGN_PASSWORD."
        shown = reason.replace(key, "the key") if "\n" in key else reason  # That is the key itself, not its name.
        raise InputError(f"cosign cannot use --sign-key: {shown}", fix)
    return Signer(cosign, key)


def find_cosign(sources: Sources) -> str:
    if own := shutil.which("cosign"):
        with suppress(OSError, ValueError, KeyError):
            said = subprocess.run([own, "version", "--json"], capture_output=True).stdout
            if json.loads(said)["gitVersion"].startswith(_MAJOR):
                return own
    return str(install_programs(sources, "cosign", [_SPEC]) / "bin" / "cosign")


def _failure(command: Sequence[str], variables: Mapping[str, str]) -> str | None:
    """Run cosign, which can ask no question, and return its last words if it fails."""
    environment = {"COSIGN_PASSWORD": "", **os.environ, **variables}
    result = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    said = result.stderr.decode(errors="replace").rpartition("error during command execution: ")[2].strip()
    return (said or f"it exited with {result.returncode}") if result.returncode else None
