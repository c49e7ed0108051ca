"""The layers hold, and the design is as easy to extend as the manual says."""

import ast
import csv
import gc
import io
import subprocess
import sys
from dataclasses import dataclass
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from core import MultipleLinearRegression, least_squares
from core.descent.optimizer import Optimizer
from core.descent.optimizers import OPTIMIZERS
from core.factors import Function, functions
from playground.player.comparisons import scaling_scene
from playground.player.scenes import train_scene
from playground.session import Session
from playground.views import one_step
from tabular.model import model_from_bytes

ROOT = Path(__file__).parents[1]
LAYERS = ["core", "tabular", "playground", "ui", "pages"]
MODEL = ROOT / "tests/tabular/model_v1.json"
COMMAND = [sys.executable, "-c", "from ui.cli import main; main()", "predict"]


def imports():
    files = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for layer in LAYERS
        for path in (ROOT / layer).rglob("*.py")
    }
    found = {name: set() for name in files}
    for name, path in files.items():
        package = name if path.stem == "__init__" else name.rpartition(".")[0]
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level <= package.count(".") + 1:
                base = resolve_name("." * node.level + (node.module or ""), package)
                parts = (f"{base}.{alias.name}" for alias in node.names)
                found[name] |= {part if part in files else base for part in parts}
    return found


def test_imports_run_one_way_with_no_circle():
    found = imports()
    TopologicalSorter(found).prepare()
    for name, used in found.items():
        layer, tops = name.split(".")[0], {each.split(".")[0] for each in used}
        assert not tops & set(LAYERS[LAYERS.index(layer) + 1 :]), name
        assert layer in ("ui", "pages") or not tops & {"streamlit", "plotly", "starlette"}, name
        if layer == "core":
            assert tops - sys.stdlib_module_names <= {"core", "numpy", "sklearn"}, name
        assert layer != "tabular" or "core" not in tops or name == "tabular.engine", name


def test_a_new_optimizer_is_one_class_and_a_line(monkeypatch):
    @dataclass(frozen=True)
    class Signs(Optimizer):
        key, name, formulas, code = "signs", "Sign descent", (r"\text{sign}",), ""

        def update(self, state, g, t):
            return np.sign(g), state

    OPTIMIZERS.append(Signs)
    try:
        model = MultipleLinearRegression(0.25, 4, optimizer="signs").fit([1, 2, 3], [50, 70, 90])
        assert (model.w, model.b) == (approx([1]), 1)
        session = Session()
        session.open_link({"v": "2", "optimizer": "signs", "rate": "1", "iterations": "9"})
        view = session.workspace, session.settings
        (run,) = train_scene(*view, True).runs
        assert list(run.frames["across"]) == list(range(10))
        assert run.verdict.text.startswith("Not settled after 9 steps") and run.previews.verdicts
        assert r"\text{sign}" in one_step.formulas(session.settings) and one_step.update(*view)
        assert len(scaling_scene(*view, True).runs) == 2
    finally:
        OPTIMIZERS.remove(Signs)


def test_a_new_kind_of_term_is_one_class():
    def use():
        class Sine(Function):
            key, symbol, plural = "sin", "sin", "Sines"

            def of(self, x):
                return np.sin(x)

        x = np.arange(9.0)
        assert least_squares(x, 3 * np.sin(x), ["sin(x1)"]).w == approx([3])
        session = Session()
        session.open_link({"v": "2", "functions": '[["age","sin"]]'})
        model = model_from_bytes(session.workspace.model(session.settings).to_bytes())
        assert model.design.terms[-1].label == "sin(age)"

    use()
    gc.collect()
    gc.collect()
    assert "sin" not in functions()


def test_a_term_is_the_same_in_any_order():
    fit = least_squares(np.random.default_rng(0).normal(size=(9, 2)), range(9), ["x1*x2", "x2*x1"])
    assert len(set(fit.design.terms)) == 1


def test_the_command_prices_a_file(tmp_path):
    (houses := tmp_path / "h.csv").write_text(
        "ref;AREA;district;garden;sold\n007;2000;south;yes;01.01.2021\n"
    )
    done = subprocess.run([*COMMAND, MODEL, houses], cwd=ROOT, capture_output=True, text=True)
    (row,) = csv.DictReader(io.StringIO(done.stdout))
    assert (done.returncode, done.stderr, row["ref"]) == (0, "", "007")
    assert float(row["predicted SalePrice"]) == approx(356.015, abs=1e-3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([MODEL], "required: FILE"),
        ([MODEL, "nowhere.csv"], "No such file"),
        (["LICENSE", MODEL], "not JSON"),
        ([MODEL, "requirements.txt"], "has no column area"),
    ],
)
def test_the_commands_failure_is_one_line(arguments, cause):
    done = subprocess.run([*COMMAND, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr
