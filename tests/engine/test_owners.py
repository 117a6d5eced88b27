import subprocess

from builder.engine.model import ContainerSpec, Mount
from builder.engine.owners import OWNER_LABEL, orphan, owner_labels


def test_a_container_is_an_orphan_of_its_repo_once_its_process_is_gone():
    mounts = [Mount("/kept", "/home"), Mount("/repo", "/home/workspace")]
    labels = owner_labels(ContainerSpec("x", workdir="/home/workspace/src", mounts=mounts))
    assert orphan(labels, "name", "stop") == []
    with subprocess.Popen(["true"]) as process:
        labels[OWNER_LABEL] = str(process.pid)
    assert [each.folder for each in orphan(labels, "name", "stop")] == ["/repo"]
    assert orphan(labels | {"tfmatrix.user": "7@elsewhere"}, "name", "stop") == []
