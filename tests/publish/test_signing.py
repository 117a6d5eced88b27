"""Signing with no key needs Sigstore's services, so it is not run. tests/images/test_publishing.py signs with a key."""

import json
from pathlib import Path

from builder.engine.choose import choose_engine
from builder.publish.signing import Signer
from builder.registry.client import Registry
from tests.support.cli import tfmatrix
from tests.support.memory_registry import memory_registry

DIGEST = f"sha256:{'0' * 64}"


def test_signing_with_no_key_and_no_identity_is_refused_before_anything_is_built():
    no_identity = {"SIGSTORE_ID_TOKEN": "", "ACTIONS_ID_TOKEN_REQUEST_URL": ""}
    with memory_registry() as server:
        arguments = ("push", "1.15-cpu", "--build", "--sign", "--registry", server.repository)
        assert "needs an identity token" in tfmatrix(*arguments, env=no_identity, expect=2).stderr
        assert server.requests == []


def test_only_a_signature_with_no_key_goes_to_the_transparency_log(tmp_path, monkeypatch):
    with memory_registry() as server:
        server.ask_for_tokens(tmp_path, monkeypatch)
        registry = Registry(server.repository, choose_engine().logins)
        keyless, with_key = (Signer("cosign", key).command(registry, DIGEST) for key in (None, "cosign.key"))
    flags = dict(each.split("=", 1) for each in set(with_key) - set(keyless))
    assert flags.keys() == {"--key", "--signing-config", "--trusted-root"}
    assert json.loads(Path(flags["--signing-config"]).read_text()).keys() == {"mediaType"}
    assert keyless[-1] == f"{server.repository}@{DIGEST}" and "secret" not in " ".join(with_key)
