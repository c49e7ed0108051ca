"""Work that may take long enough to wait for a click."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Generic

from core.objective.criterion import Loss

from .workspace import Result, Workspace

AT_ONCE_SECONDS = 0.6


@dataclass(frozen=True, eq=False)
class Job(Generic[Result]):
    workspace: Workspace
    name: str
    key: Hashable
    seconds: float  # estimated, never timed, so that every computer shows the same page
    compute: Callable[[], Result]
    doing: str = "Cross-validating"

    @property
    def is_quick(self) -> bool:
        return self.seconds <= AT_ONCE_SECONDS or self.workspace.knows(self.name, self.key)

    def result(self) -> Result:
        return self.workspace.remember(self.name, self.key, self.compute, self.doing)


def seconds_to_cross_validate(
    rows: int, features: int, terms: Iterable[int], folds: int, loss: Loss = "squared"
) -> float:
    """Roughly, on a laptop: preparing each fold, then a fit with each number of terms."""
    preparing = features * (5e-4 + 3e-8 * rows)
    fitting = (1e-3 + n * (1.5e-4 + rows * (2e-8 + 2e-10 * n) + 2e-9 * n * n) for n in terms)
    return folds * (preparing + sum(fitting)) * (1 if loss == "squared" else 10)
