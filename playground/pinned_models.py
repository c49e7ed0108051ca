"""The pins' models, scored as Evaluate scores them, on the rows that they all share."""

from functools import partial, reduce

import numpy as np

from core import InputError
from tabular.reading.wording import counted, listed
from tabular.validation import Comparison

from . import words
from .jobs import Job, seconds_to_cross_validate
from .listing import Listing, Writer
from .pins import PinnedRun, workspace_for
from .session import Session
from .views import scores


def compared(session: Session, pins: list[PinnedRun]) -> Job[tuple[Listing | None, str]]:
    """Only runs that predict the same column of the same table as the last can be compared."""
    last = pins[-1].settings
    alike = [
        pin
        for pin in pins
        if (pin.settings.data, pin.settings["target"]) == (last.data, last["target"])
    ]
    apart = [pin.name for pin in pins if pin not in alike]

    def compute() -> tuple[Listing | None, str]:
        found: dict[str, dict[str, Comparison]] = {}
        models, notes = (
            {},
            [f"Another table or target, so not scored here: {listed(apart, 9)}."] * bool(apart),
        )
        for pin in alike:
            own = workspace_for(session, pin.settings)
            try:
                parts = {"Cross-validated": scores.cross_validation(own, pin.settings).result()}
                if held := scores.by_part(own, pin.settings).get("Held out"):
                    parts["Held-out"] = held
                found[pin.name] = parts
                models[pin.name] = own.model(pin.settings).method.removeprefix("the ")
            except InputError as error:
                notes.append(f"{pin.name} cannot be scored. {error}")
        return _listing(found, models, notes)

    seconds = sum(
        seconds_to_cross_validate(*pin.size, pin.settings.view.folds, pin.settings["loss"])
        for pin in alike
    )
    key = tuple(
        (pin.name, session.workspace.model_key(pin.settings), pin.settings.view.folds)
        for pin in pins
    )
    return Job(session.workspace, "pinned models", key, seconds, compute)


def _listing(
    found: dict[str, dict[str, Comparison]], models: dict[str, str], notes: list[str]
) -> tuple[Listing | None, str]:
    columns: dict[str, list[str] | list[float]] = {"Run": list(found)}
    writers: dict[str, Writer] = {}
    shared = []
    for part in ("Cross-validated", "Held-out"):
        own = [each[part] for each in found.values() if part in each]
        if (
            not own
            or len(own) < len(found)
            or not len(rows := reduce(np.intersect1d, [each.rows for each in own]))
        ):
            continue
        own = [each.on(rows) for each in own]
        columns[f"{part} typical error"] = [each.typical_error for each in own]
        columns[f"{part} RMSE"] = [each.model.rmse for each in own]
        writers[f"{part} typical error"] = partial(
            words.error, is_relative=own[0].is_relative, digits=3
        )
        shared.append(counted(len(rows), f"{part.lower()} row"))
    if not shared:
        return None, " ".join(
            [*notes, "These models have no rows in common to be scored on." * bool(found)]
        )
    listing = Listing.of(columns | {"Model": list(models.values())}, writers)
    return listing, " ".join([f"Each model is scored on the same {' and '.join(shared)}.", *notes])
