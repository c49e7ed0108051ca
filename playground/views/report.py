"""What a report says about a model."""

from dataclasses import dataclass

from core import InputError
from core.factors import functions
from tabular.datasets.samples import KING_COUNTY_CREDIT
from tabular.reading.wording import listed

from .. import words
from ..listing import Listing
from ..settings import Settings
from ..sources import source_name
from ..status import reading_notes, status_line
from ..workspace import Workspace
from . import effects, improving, scores


@dataclass(frozen=True, eq=False)
class Report:
    title: str
    headline: str
    data: list[str]
    steps: list[str]
    scores: Listing
    ranking: effects.Ranking
    curves: list[effects.Effect]
    maps: list[effects.Map]
    caveats: list[str]


def report(workspace: Workspace, settings: Settings) -> Report:
    table, model, view = (
        workspace.table(settings.data),
        workspace.model(settings),
        (workspace, settings),
    )
    is_read = settings.data.source in ("upload", "king county")
    data = [status_line(*view), *(reading_notes(table) if is_read else [])]
    data += [KING_COUNTY_CREDIT] * (settings.data.source == "king county")
    data.append(f"Features: {listed([feature.name for feature in model.features], 100)}.")
    validation = scores.cross_validation(*view)
    try:
        validated = validation.result() if validation.is_quick else None
    except InputError:
        validated = None
    return Report(
        f"{model.target.name} in {source_name(settings)}",
        scores.headline(*view),
        data,
        [f"The model is {model.method}.", *_steps(settings)],
        scores.listing(*view, validated),
        effects.ranking(*view),
        effects.curves(*view),
        effects.maps(*view),
        _caveats(*view),
    )


def _steps(settings: Settings) -> list[str]:
    """From the settings, so that they are true of a model made by hand too."""
    rows, terms = settings.selection, settings.terms
    is_mapped = len(terms.location) == 2
    chosen = {
        "It fits the log of the target.": rows.log_target,
        "Each number is held inside its usual range.": rows.hold,
        "A filled gap has a weight of its own.": rows.gaps == "mark",
        f"Up to {rows.most_levels:,} levels of each category have a weight.": rows.most_levels,
        f"Up to {terms.bumps:,} bumps cover the map of {listed(terms.location)}.": is_mapped,
    }
    lists = {
        "Taken as categories": rows.as_categories,
        "Taken as gaps": [f"{name} = {words.cell(value)}" for name, value in rows.codes],
        "Functions": [functions()[key](name).label for name, key in terms.functions],
        "Powers": [f"{name} up to {degree}" for name, degree in terms.degrees if degree > 1],
        "Bends in": [name for name, _ in terms.bends],
        "Products of": dict.fromkeys(terms.products + terms.interactions),
        "Slopes": [" × ".join(pair) for pair in terms.slopes],
        "Ratios": [" / ".join(pair) for pair in terms.ratios],
    }
    return [said for said, applies in chosen.items() if applies] + [
        f"{name}: {listed(own, 40)}." for name, own in lists.items() if own
    ]


def _caveats(workspace: Workspace, settings: Settings) -> list[str]:
    data, used = workspace.prepared(settings), (settings["target"], *settings["features"])
    kept = [
        f"Kept, though {improving.in_words(each)}."
        for each in improving.suspect_values(workspace, settings)
        if each.column in used and (each.column, each.value) not in settings["codes"]
    ]
    caveats = [
        "An effect is what the model predicts with all else the same. It need not be a cause, and "
        "features that go together share their effect in ways that the data cannot settle.",
        "The scores hold for houses like these. Another place, time or kind of house may do worse.",
        "No rows were held out, so the training scores flatter the model."
        * (not len(data.rows.held)),
        "With a log target, a prediction is a median and not a mean." * settings["log_target"],
        scores.outlier_note(workspace, settings),
    ]
    return [*filter(None, caveats), *kept[:10]]
