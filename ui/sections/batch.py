"""Price a whole file of houses."""

from collections import Counter
from functools import partial
from pathlib import PurePath

import streamlit as st

from tabular.export import to_csv
from tabular.predictor import Predictor, score_file
from tabular.reading.wording import counted

from .. import words
from ..state import file_box, session
from .common import download, say, table

PREVIEW_ROWS = 200


def show(model: Predictor) -> None:
    current = session()
    needed = words.listing([feature.name for feature in model.features], 12)
    file_box("Houses to price", "houses upload", partial(setattr, current, "houses_file"))
    if not (file := current.houses_file):
        say(f"The file needs these columns: {needed}.")
        return
    scored = current.workspace.remember(
        "scored",
        (model, file.fingerprint),
        lambda: score_file(model, file.data, file.name),
        "Predicting",
    )
    results = scored.results
    flagged, priced = (results["flags"] != "").sum(), results["prediction"].count()
    counts = f"{counted(len(results), 'row')}, {priced:,} priced, {flagged:,} flagged"
    with st.container(horizontal=True, vertical_alignment="center"):
        name = f"{PurePath(file.name).stem}_predictions.csv"
        download("Download with predictions", name, lambda: to_csv(scored.joined()), type="primary")
        st.markdown(words.markdown(f"{file.name}: {counts}."))
    preview = scored.joined(PREVIEW_ROWS)
    theirs, ours = (
        preview.columns[: scored.cells.shape[1]],
        preview.columns[scored.cells.shape[1] :],
    )
    for column in ours[:-1]:
        preview[column] = [words.number(value, 5) for value in preview[column]]
    st.dataframe(preview[[*ours, *theirs]], hide_index=True, placeholder="")
    if len(results) > PREVIEW_ROWS:
        say(f"The first {PREVIEW_ROWS} rows. The download has them all, in the file's order.")
    tally: Counter[str] = Counter()
    for flags, rows in results["flags"].value_counts().items():
        tally.update(dict.fromkeys(filter(None, str(flags).split("; ")), rows))
    if tally:
        table({"Flag": flag, "Rows": f"{rows:,}"} for flag, rows in tally.most_common())
    for note in scored.notes:
        say(note)
