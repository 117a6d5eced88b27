import pytest

from builder.pipeline.building import CANDIDATES
from tests.support.docker import REPOSITORY, Project, docker


@pytest.fixture(scope="session", autouse=True)
def remove_test_images():
    def references(repository):
        return set(docker("images", "--format={{.Repository}}:{{.Tag}}", repository).stdout.split())

    def remove(found):
        for reference in found:
            docker("rmi", reference, expect=None)

    remove(references(REPOSITORY))  # Left by a run that was killed.
    users = references(CANDIDATES)
    yield
    remove(references(REPOSITORY) | references(CANDIDATES) - users)


@pytest.fixture(scope="session", autouse=True)
def own_results(tmp_path_factory):
    """The store is the user's, to spare downloads. Their stored results are not touched."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TFMATRIX_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def spread(tmp_path_factory):
    return Project(
        tmp_path_factory.mktemp("spread"), "{tensorflow: [1.15, 1.13]}", "{tensorflow: [0.12, 2.22], cuda: none}"
    )


@pytest.fixture(scope="session")
def builds(spread):
    """A spread of the matrix, built in one call: both ends on the CPU, 1.15-cu10.0, and 1.13 for its driver stub."""
    return spread.build("--all")


@pytest.fixture(scope="session")
def gpu_builds(builds):
    return {tag: outcome for tag, outcome in builds.items() if "-cu" in tag}


@pytest.fixture(scope="session")
def tf115(gpu_builds):
    return gpu_builds["1.15-cu10.0"]["image"]


@pytest.fixture(scope="session")
def tf113(gpu_builds):
    return gpu_builds["1.13-cu10.0"]["image"]
