"""The one way from this package to `core`, which is beside it under either of two names.

In a checkout and in the app they are `tabular` and `core`. Installed, both are inside
`regression_playground`. Either way there is one copy of each class.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING or __package__ == "tabular":
    from core.parts import *  # noqa: F403
else:
    from ..core.parts import *  # noqa: F403
