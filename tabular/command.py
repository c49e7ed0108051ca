"""`regression-playground predict MODEL FILE`"""

import argparse
import os
import sys
from pathlib import Path

from .engine import MAX_FILE_BYTES, InputError
from .export import to_csv
from .model import load_model
from .model.scoring import score_file
from .reading.reader import choice_note
from .table import ReadOptions


def predict(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="regression-playground predict",
        description="Write FILE to standard output as CSV, with predictions and flags added.",
        exit_on_error=False,
    )
    parser.error = _refuse  # type: ignore[method-assign, assignment]
    parser.add_argument("model", metavar="MODEL", type=Path, help="a model file from the app")
    parser.add_argument("file", metavar="FILE", type=Path, help="a table of houses")
    parser.add_argument("--output", type=Path, help="a file to write, in place of standard output")
    parser.add_argument("--encoding", help="such as cp1251, if it is not found rightly")
    parser.add_argument("--sheet", help="of a workbook, or a file in a zip")
    parser.add_argument("--header-row", type=int, help="counted from 1; 0 for none")
    parser.add_argument("--date-order", choices=["day first", "month first"])
    try:
        given = vars(parser.parse_args(arguments))
        model_path, path, output = given.pop("model"), given.pop("file"), given.pop("output")
        if output and output.exists() and any(map(output.samefile, (model_path, path))):
            raise InputError(f"--output would overwrite the input {output}. Choose another name.")
        model = load_model(model_path)
        with path.open("rb") as file:
            scored = score_file(
                model, file.read(MAX_FILE_BYTES + 1), path.name, ReadOptions(**given)
            )
        table = scored.table
        if table.sheet and len(table.sheets) > 1 and not given["sheet"]:
            note = choice_note(table.sheet, table.sheets)
            print(f"{parser.prog}: {note} Choose another with --sheet.", file=sys.stderr)
        csv = to_csv(scored.joined(), for_excel=False)
        if output:  # opened only now, so that a refusal leaves it as it was
            output.write_bytes(csv)
        else:
            sys.stdout.buffer.write(csv)
            sys.stdout.buffer.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError, argparse.ArgumentError) as error:
        print(f"{parser.prog}: {' '.join(str(error).split())}", file=sys.stderr)
        return 1
    return 0


def _refuse(message: str) -> None:
    raise InputError(f"{message}. See --help.")
