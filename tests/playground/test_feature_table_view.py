"""What the table of features shows, and what an edit of it changes."""

import numpy as np

from playground.views import feature_table
from tests.models import opened
from tests.noise import noise
from tests.playground.viewed import TOWN


def test_each_edit_in_the_table_of_features_can_be_taken_back():
    workspace, settings = opened(TOWN, features=("area",), bends=(("area", 1),))
    table = workspace.table(settings.data)

    def edited(start, **cells):
        return feature_table.changed(start, table, "age", cells)[0]

    plain = edited(settings, Use=True)
    assert plain == settings.changed(features=("area", "age"))
    root = edited(settings, Transform="√(x)")
    assert root == plain.changed(functions=(("age", "sqrt"),), degrees=(("age", 0),))
    category, bent = edited(root, Transform="a category"), edited(edited(plain, Bends=2), Bends=3)
    assert category == plain.changed(as_categories=("age",))
    assert bent["bends"] == (("area", 1), ("age", 3))
    assert edited(root, Transform="as it is") == edited(category, Transform="as it is") == plain
    assert edited(bent, Bends=0) == edited(bent, Bends=None) == plain
    assert feature_table.changed(bent, table, "age", {"Use": False}) == (settings, [])


def test_the_table_of_features_describes_each_column_but_the_target():
    frame = noise(40, "ay").assign(same=3, c=[f"a{i % 20}" for i in range(40)])
    frame.loc[:2, "a"] = np.nan
    both = (("a", "sqrt"), ("a", "log"), ("same", "log"))
    view = opened(frame, target="y", features=("a",), functions=both, degrees=(("a", 0),))
    assert feature_table.rows(*view).to_dict("list") == {
        "Use": [True, False, False],
        "Column": ["a", "same", "c"],
        "Kind": ["number", "number", "category"],
        "Histogram": [list(np.histogram(frame["a"][3:], 16)[0]), [40], [2] * 16],
        "Gaps": [3, 0, 0],
        "Transform": ["√(x)", "as it is", "as it is"],
        "Bends": [0, 0, 0],
    }
