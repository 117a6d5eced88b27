"""Checks what needs no image on this host's first GPU: python -m maintenance.check_gpu [SERIES ...]

It reads the GPUs through NVML and through the images' probe, copies memory there and back, and has the driver compile
and run a kernel from TensorFlow's wheels. A kernel that the driver refuses passes if the catalog predicts that.
"""

import argparse
import ctypes
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from builder import paths
from builder.catalog.card_names import identify
from builder.catalog.gpu_code import compiles_for
from builder.catalog.load import ptx_drivers
from builder.catalog.release_names import find_release
from builder.catalog.versions import numbers
from builder.cli.display import showing_progress
from builder.errors import InputError, TfmatrixError
from builder.fetch.sources import Sources
from builder.gpu.devices import Devices
from builder.gpu.nvml import host_devices
from builder.matrix.spec import Mirrors
from maintenance.ptx_samples import Sample, releases_to_sample, sample_of

sys.path.append(str(paths.RUNTIME))

from tfmatrix_image import device, driver, probe
from tfmatrix_image.checks import Failed, NotRun, expect

PASSED, FAILED, NOT_RUN = "passed", "failed", "not run"
_NUMBERS = range(-31, 33)  # One block of threads covers them, whatever tile the kernel was generated for.


def check_nvml(devices: Devices) -> str:
    for gpu in devices.gpus:
        expect(gpu.capability, f"NVML tells no compute capability for {gpu.name}")
    return f"{', '.join(map(str, devices.gpus))}, driver {devices.driver}"


def check_name(devices: Devices) -> str:
    gpu = devices.gpus[0]
    if gpu.is_simulated:
        raise NotRun("a simulated GPU has no card's name")
    try:
        card = identify(gpu.name)
    except InputError as error:
        raise Failed(error.message) from None
    expect(card.capability == gpu.capability, f"the catalog takes {gpu} for {card}")
    return f"{gpu.name} is read as {card}"


def check_probe(devices: Devices) -> str:
    """CUDA may number the GPUs otherwise than NVML does, and may be shown only some of them."""
    found = probe.gpus()
    known = {gpu.capability for gpu in devices.gpus}
    expect(all(gpu["capability"] in known for gpu in found), f"the probe sees {found}, which NVML does not")
    expect(driver.version() == devices.driver, f"the probe sees driver {driver.version()}, not {devices.driver}")
    return device.query()


def check_ptx(sample: Sample, devices: Devices) -> str:
    module, capability = sample.module, probe.gpus()[0]["capability"]
    what = f"PTX {module.ptx_version} for {module.ptx[0]}"
    new_enough = numbers(devices.driver or "") >= numbers(ptx_drivers()[module.ptx_version])
    predicted = new_enough and compiles_for(module, capability)

    cuda = driver.Driver()
    first = cuda.get(ctypes.c_int, "cuDeviceGet", 0)
    cuda.call("cuCtxSetCurrent", cuda.get(ctypes.c_void_p, "cuDevicePrimaryCtxRetain", first))
    try:
        loaded = cuda.get(ctypes.c_void_p, "cuModuleLoadData", sample.text.encode())
    except driver.DriverError as error:
        expect(not predicted, f"the catalog predicts that {what} loads, but {error}")
        return f"{what} is refused, as the catalog predicts: {error}"
    expect(predicted, f"{what} loads, though the catalog predicts that it cannot")
    results = _cast(cuda, cuda.get(ctypes.c_void_p, "cuModuleGetFunction", loaded, sample.name.encode()), sample)
    expect(results == list(_NUMBERS), f"{what} loads, but its kernel gives wrong numbers")
    return f"{what} loads, and its kernel casts {len(_NUMBERS)} numbers correctly"


def _cast(cuda: driver.Driver, kernel: ctypes.c_void_p, sample: Sample) -> list[float]:
    count = len(_NUMBERS)
    given, results = (ctypes.c_int32 * count)(*_NUMBERS), (ctypes.c_float * count)()
    size = ctypes.c_size_t(ctypes.sizeof(given))
    source, target = (cuda.get(ctypes.c_uint64, "cuMemAlloc_v2", size) for _ in range(2))
    try:
        if not (arguments := sample.arguments(count, source.value, target.value)):
            raise NotRun("the PTX loads, but its kernel takes parameters that this check does not know")
        # The driver reads as many bytes as each parameter has, and the low bytes come first.
        values = [ctypes.c_uint64(argument) for argument in arguments]
        pointers = (ctypes.c_void_p * len(values))(*map(ctypes.addressof, values))
        cuda.call("cuMemcpyHtoD_v2", source, given, size)
        cuda.call("cuMemcpyHtoD_v2", target, results, size)  # An earlier kernel's results may still be there.
        cuda.call("cuLaunchKernel", kernel, 1, 1, 1, count, 1, 1, 0, None, pointers, None)
        cuda.call("cuCtxSynchronize")
        cuda.call("cuMemcpyDtoH_v2", results, target, size)
        return list(results)
    finally:
        cuda.call("cuMemFree_v2", source)
        cuda.call("cuMemFree_v2", target)


def run_checks(devices: Devices, samples: Mapping[str, Callable[[], Sample]]) -> Iterator[tuple[str, str, str]]:
    """Yield each check's name, outcome and detail."""

    def with_sample(get: Callable[[], Sample]) -> str:
        return check_ptx(get(), devices)

    checks: dict[str, Callable[[], str]] = {
        "nvml": partial(check_nvml, devices),
        "card-name": partial(check_name, devices),
        "probe": partial(check_probe, devices),
        "bandwidth": device.bandwidth,
        **{f"ptx-{version}": partial(with_sample, get) for version, get in samples.items()},
    }
    for name, check in checks.items():
        try:
            if not devices.gpus:
                raise NotRun(devices.problem)
            yield name, PASSED, check()
        except (NotRun, TfmatrixError) as error:
            yield name, NOT_RUN, str(error)
        except (Failed, driver.DriverError, ValueError) as error:
            yield name, FAILED, str(error)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m maintenance.check_gpu", description=__doc__)
    parser.add_argument("series", nargs="*", help="the wheels to sample (default: one for each kind of PTX)")
    parser.add_argument("--samples", type=Path, help="the folder that keeps the samples (default: in the cache)")
    parser.add_argument("--fetch", action="store_true", help="only fetch the samples, for a GPU with no network")
    options = parser.parse_args()
    folder = options.samples or paths.cache_dir() / "ptx-samples"
    try:
        with showing_progress() as progress:
            sources = Sources(paths.cache_dir(), Mirrors(), progress)
            chosen = list(map(find_release, options.series)) or releases_to_sample()
            samples = {release.version: partial(sample_of, release, folder, sources) for release in chosen}
            if options.fetch:
                for version, get in samples.items():
                    module = get().module
                    print(f"{version}: PTX {module.ptx_version} for {module.ptx[0]}")
                return
            devices = host_devices()
            results = list(run_checks(devices, samples))
    except (TfmatrixError, ValueError) as error:
        sys.exit(str(error))

    if any(gpu.is_simulated for gpu in devices.gpus):
        print("This GPU is simulated. No kernel runs on it, and nothing below is a run on hardware.")
    for name, outcome, detail in results:
        print(f"{outcome:8} {name:12} {detail}")
    sys.exit(3 if not devices.gpus else 1 if any(outcome == FAILED for _, outcome, _ in results) else 0)


if __name__ == "__main__":
    main()
