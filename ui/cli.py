"""The `regression-playground` command."""

import argparse
import os
import runpy
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

FILE_VARIABLE = "REGRESSION_PLAYGROUND_FILE"


def main() -> None:
    if sys.argv[1:2] == ["predict"]:
        beside = __name__.removesuffix("ui.cli")  # installed, that is "regression_playground."
        sys.exit(import_module(f"{beside}tabular.command").predict(sys.argv[2:]))
    parser = argparse.ArgumentParser(
        prog="regression-playground",
        usage="%(prog)s [FILE] [Streamlit options]\n       %(prog)s predict MODEL FILE",
        description="Start Regression Playground, on the table or project FILE if given.",
        epilog="Other options go to Streamlit, such as --server.port 8600. "
        "Streamlit's documentation lists them.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(parser.prog)}")
    files, options = split_arguments(parser.parse_known_args()[1])
    if len(files) > 1 or (files and not Path(files[0]).is_file()):
        parser.error(f"expected one existing file, not: {' '.join(files)}")
    if files:
        os.environ[FILE_VARIABLE] = str(Path(files[0]).resolve())

    # Only Streamlit's own command line applies the config that sits beside the script.
    script = Path(__file__).resolve().parents[1] / "streamlit_app.py"
    sys.argv = ["streamlit", "run", str(script), *options]
    runpy.run_module("streamlit", run_name="__main__")


def split_arguments(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Files, and options with their values. Each of Streamlit's options takes one value."""
    files: list[str] = []
    options: list[str] = []
    awaiting_value = False
    for argument in arguments:
        is_option = argument.startswith("-") and not awaiting_value
        (options if is_option or awaiting_value else files).append(argument)
        awaiting_value = is_option and "=" not in argument
    return files, options
