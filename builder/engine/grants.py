"""Finds the GPUs that a batch job's scheduler has granted. Slurm, PBS and LSF list them in one variable."""

import subprocess
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from builder.engine.model import VISIBLE as VISIBLE

NO_GRANT, ASK_FOR_GPU = "this job was granted no GPU", "Ask for one, as in `sbatch --gres=gpu:1`."
_JOB_VARIABLES = ("SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID")
_LISTS = (VISIBLE, "SLURM_STEP_GPUS", "SLURM_JOB_GPUS")
_NONE = ("", "NoDevFiles", "-1")


def granted_gpus(environment: Mapping[str, str]) -> tuple[str, ...] | None:
    """Return their numbers or UUIDs, or None where no scheduler shares out the GPUs.

    Slurm sets no variable in two cases: the job asked for no GPU, or the cluster gives whole nodes.
    """
    if not any(name in environment for name in _JOB_VARIABLES):
        return None
    if (listed := next((environment[name] for name in _LISTS if name in environment), None)) is not None:
        return tuple(each for each in listed.split(",") if each not in _NONE)
    return () if "SLURM_JOB_ID" in environment and slurm_manages_gpus(environment.get("SLURMD_NODENAME")) else None


@cache
def slurm_manages_gpus(node: str | None = None) -> bool | None:
    """Tell whether jobs get the GPUs of this node, or of any node, with --gres. Return None on a host with no Slurm."""
    command = ["sinfo", "--all", "--noheader", "--format=%G", *([f"--nodes={node}"] if node else [])]
    with suppress(subprocess.SubprocessError):
        try:
            resources = subprocess.check_output(
                command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=30
            )
        except OSError:
            return None
        return b"gpu" in resources
    return True  # Slurm is there and does not answer, so the GPUs may belong to other jobs.
