"""Times TensorFlow 1.15 on its own kernels against the same on later ones, on the CPU.

Usage: python -m benchmarks.bridge IMAGE, where the image is a CPU twin such as lab/tf:1.15-cpu-k2.21.
"""

import statistics
import subprocess
import sys
from pathlib import Path

MODELS = Path(__file__).with_name("bridge_models.py")
STEPS = ("convnet", "lstm", "transformer", "sparse")
OTHERS = ("first_run", "trivial_run", "large_feed", "py_func", "input_pipeline", "start", "memory")
ROUNDS = 3


def measure(image: str, name: str, *, is_bridged: bool) -> float:
    switch = [] if is_bridged else ["--env=TFMATRIX_NO_BRIDGE=1"]
    options = ["--rm", "--pull=never", "--network=none", f"--volume={MODELS}:/models.py:ro", *switch]
    command = ["docker", "run", *options, image, "python", "/models.py", name]
    finished = subprocess.run(command, capture_output=True, text=True)
    return sys.exit(finished.stderr[-3000:]) if finished.returncode else float(finished.stdout)


def main(image: str) -> None:
    ratios = {}
    for name in STEPS + OTHERS:
        rounds = [[measure(image, name, is_bridged=each) for each in (False, True)] for _ in range(ROUNDS)]
        stock, bridged = map(statistics.median, zip(*rounds, strict=True))
        ratios[name] = bridged / stock
        scale, unit = (1, "MB") if name == "memory" else (1000, "ms")
        print(f"{name}: stock {stock * scale:.4g} {unit}, bridged {bridged * scale:.4g} {unit}, {ratios[name]:.2f}x")
    print(f"Geometric mean of the steps: {statistics.geometric_mean(ratios[name] for name in STEPS):.2f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
