"""Towns to search, and the survey that a search starts from."""

import numpy as np

from tabular.improving.ideas import IDEAS
from tabular.improving.survey import survey_of
from tabular.model.frames import table_of
from tabular.prepare import Rows, Selection
from tests.towns import town

IDEA = {idea.key: idea for idea in IDEAS}
TOWN = town(200)
HOUSES = town(1200)


def surveyed(frame, target="price", held=0):
    rows = Rows(np.arange(len(frame) - held), np.arange(len(frame) - held, len(frame)))
    return survey_of(table_of(frame), Selection(target, ()), rows, rows)
