"""The controls that all pages share."""

from ..state import session
from . import data, model


def show() -> None:
    data.show()
    current = session()
    model.show(current.workspace.table(current.settings.data))
