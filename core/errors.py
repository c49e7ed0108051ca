"""The errors that callers are expected to catch."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .descent import Run


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy."""


class DivergenceError(ValueError):
    """The learning rate is past the stable limit. `run` holds the run that blew up."""

    def __init__(self, run: "Run") -> None:
        self.run = run
        self.stable_rate = run.surface.stable_rate
        super().__init__(
            f"Gradient descent diverges at learning rate {run.rate}: the largest stable rate for "
            f"this data is {self.stable_rate:.6g}. Try {run.surface.suggested_rate:g}, "
            "or another scaling."
        )

    def __reduce__(self) -> tuple[type, tuple["Run"]]:
        return type(self), (self.run,)  # so that it can come back from a worker process
