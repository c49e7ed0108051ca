"""The report that is downloaded for an improved model."""

import html
import re

from tests.ui.the_town import HOUSES


def test_the_report_has_it_all_and_keeps_text_as_text(in_town):
    name = "</script><img src=x>"
    app = in_town(HOUSES.rename(columns={"age": name})).visit("improve").click("Use this model")
    headline = next(
        each.value for each in app.visit("evaluate").markdown if "typical error" in each.value
    )
    page = app.visit("evaluate", evaluate_tab="export").download("Report").decode()
    assert "<img src=x>" not in page and html.escape(name) in page
    text = re.sub(r"<script.*?</script>", "", page, flags=re.DOTALL)
    assert headline.removeprefix("## ") in text and "http" not in text
    assert re.findall("<h2>(.*?)</h2>", text) == [
        "The data",
        "The steps",
        "The scores",
        "The effects",
        "Caveats",
    ]
    assert "It fits the log of the target." in text and text.count("<figure>") == 8
