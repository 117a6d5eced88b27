"""Smoke-tests images that are built already."""

from collections.abc import Sequence

from builder import engine, parallel, paths
from builder.errors import HostError, TfmatrixError
from builder.gpu.probe import ways_to_ask
from builder.matrix.spec import ImageSpec
from builder.progress import Progress
from builder.smoke.results import Report
from builder.smoke.runner import SmokeTester


def smoke_test_images(
    specs: Sequence[ImageSpec], progress: Progress, *, require_gpu: bool = False, jobs: int = 2
) -> list[Report | TfmatrixError]:
    """Each image's report, or why there is none. Nothing is pulled: on Docker Hub, lab/tf is a stranger's."""
    with engine.engine_errors():
        client = engine.connect()
        tester = SmokeTester(client, ways_to_ask(client), require_gpu)

    def test(spec: ImageSpec) -> Report:
        with engine.engine_errors():
            image = engine.find_image(client, spec.reference)
            if image is None:
                raise HostError(f"{spec.reference} has not been built.", f"Run `tfmatrix build {spec.tag}`.")
            log = paths.log_file(f"{spec.full_tag}.test")
            log.write_text("")
            with progress.task(spec.tag, "testing"):
                report = tester.test(spec, str(image.id), log)
        if report.failures:
            progress.notice(f"The log of {spec.reference} is {log}")
        return report

    return parallel.each(test, specs, jobs)
