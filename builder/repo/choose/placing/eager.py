"""Finds TensorFlow 1 code that turns on eager execution, whose ops cannot run on a later release's kernels."""

from dataclasses import dataclass

from builder.repo.scan.survey import Survey

_TURN_IT_ON = (".enable_eager_execution", ".enable_v2_behavior")
# Estimators and slim's loops run their graphs in sessions, also in an eager program.
_RUN_GRAPHS = ("Session", "Supervisor", "get_session", ".estimator.", "Estimator", ".slim.learning")


@dataclass(frozen=True)
class EagerCode:
    """With `is_whole`, eager execution is sure to be turned on, and nothing in the code runs a graph in a session."""

    place: str
    is_whole: bool

    @property
    def says(self) -> str:
        return f"The code {'turns' if self.is_whole else 'may turn'} on eager execution ({self.place})."


def eager_code(survey: Survey) -> EagerCode | None:
    names = survey.tensorflow_names
    if not (switches := [name for name in names if name.endswith(_TURN_IT_ON)]):
        return None
    sure = next((place for name in switches for place in survey.sure.places_of(name)), None)
    file, line = sure or (names[switches[0]].file, names[switches[0]].line)
    has_graphs = any(part in name for name in names for part in _RUN_GRAPHS)
    return EagerCode(f"{file}:{line}", sure is not None and not has_graphs)
