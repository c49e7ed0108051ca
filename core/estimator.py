"""The habits that let scikit-learn's tools use a model, without depending on scikit-learn."""

import inspect
from typing import Any, Self

from .errors import InputError


class NotTrainedError(InputError, AttributeError):
    """Also an AttributeError, so that `hasattr(model, "coef_")` is false before `fit`."""


class Estimator:
    """A subclass keeps each argument of `__init__`, untouched, under its own name."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._defaults()}

    def set_params(self, **values: Any) -> Self:
        for name in values.keys() - self._defaults().keys():
            raise InputError(f"There is no parameter {name}. Use {', '.join(self._defaults())}.")
        vars(self).update(values)
        return self

    def __repr__(self) -> str:
        defaults = self._defaults()
        own = {name: repr(value) for name, value in self.get_params().items()}
        changed = [f"{name}={text}" for name, text in own.items() if text != repr(defaults[name])]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags, Tags, TargetTags  # only scikit-learn calls this

        target = TargetTags(required=True)
        return Tags(estimator_type="regressor", target_tags=target, regressor_tags=RegressorTags())

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        return {name: each.default for name, each in inspect.signature(cls).parameters.items()}
