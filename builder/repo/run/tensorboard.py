"""Adds TensorBoard to a launch. It answers only to its token, and it ends with the program."""

import secrets
from dataclasses import replace

from builder import paths
from builder.engine.model import Port
from builder.errors import InputError
from builder.repo.run.container import Launch
from builder.repo.run.ports import LOOPBACK, claim_port

_USUAL_PORTS = range(6006, 6106)
# It is kept off the GPU, where an old one would take memory from the program. Its own files stay out of /tmp,
# which is kept, and the repo's modules stay off its path.
# The program starts once TensorBoard listens or has stopped. In fuse-overlayfs before 1.16, a folder that two
# processes list at the same moment may lose a file, so two Pythons that start together may not find a module.
_BESIDE_THE_PROGRAM = """
own=$(mktemp -d -p /dev/shm) && printf %s "$1" >"$own/serve.py"
(CUDA_VISIBLE_DEVICES= TMPDIR=$own python -BEs "$own/serve.py" "$(command -v tensorboard || echo tensorboard)" \\
    "$2" --host="$3" --port="$4" >"$own/log" 2>&1 || { echo "TensorBoard has stopped:"; tail -n 3 "$own/log"; } >&2) &
unset TFMATRIX_TENSORBOARD_TOKEN
trap 'exit 130' INT
until (: <"/dev/tcp/127.0.0.1/$4") || ! kill -0 $! || [ $SECONDS -ge 120 ]; do sleep 0.2; done 2>/dev/null
shift 4
exec "$@"
"""


def with_tensorboard(launch: Launch, logs: str) -> tuple[Launch, str]:
    """Return the new launch, and the address to open. `logs` is a path as the program sees it."""
    if launch.network == "none":
        raise InputError("TensorBoard cannot be reached with --network none.", "Leave one of them out.")
    taken = {port for each in launch.ports for port in (each.container_port, each.host_port)}
    port = claim_port([each for each in _USUAL_PORTS if each not in taken])
    token = secrets.token_hex(24)
    shares_network = launch.network == "host"
    address = LOOPBACK if shares_network else "0.0.0.0"
    server = (paths.RUNTIME / "serve_tensorboard.py").read_text()
    command = ("bash", "-c", _BESIDE_THE_PROGRAM, "bash", server, logs, address, str(port), *launch.command)
    ports = [] if shares_network else [*launch.ports, Port(port, port, LOOPBACK)]
    env = {**launch.env, "TFMATRIX_TENSORBOARD_TOKEN": token}
    return replace(launch, command=command, ports=ports, env=env), f"http://{LOOPBACK}:{port}/?token={token}"
