"""The town that is uploaded to the app, and the rows that the app holds out of it."""

import numpy as np

from tests.towns import town

HOUSES = town(500)
HELD = np.sort(np.random.RandomState(0).permutation(500)[:100])
