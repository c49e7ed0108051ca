"""The optimizers. To add one, write its file and list it here."""

from dataclasses import fields

from ...errors import InputError
from ..optimizer import Optimizer
from .adam import Adam
from .momentum import Momentum
from .nesterov import Nesterov
from .plain import Plain
from .rmsprop import RMSProp

OPTIMIZERS: list[type[Optimizer]] = [Plain, Momentum, Nesterov, RMSProp, Adam]


def optimizer_named(key: object, **constants: float) -> Optimizer:
    """It takes those of the constants that it has a use for."""
    for kind in OPTIMIZERS:
        if kind.key == key:
            own = {field.name for field in fields(kind)}
            return kind(**{name: value for name, value in constants.items() if name in own})
    keys = ", ".join(repr(kind.key) for kind in OPTIMIZERS)
    raise InputError(f"optimizer is {key!r}. Use one of {keys}.")
