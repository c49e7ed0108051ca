"""The axes write their numbers as the text does."""

import pytest

from playground import words


@pytest.mark.parametrize(
    ("address", "among"),
    [
        ("/?v=2", "100,000"),
        ("/?v=2&source=king+county&features=[%22yr_built%22]", "1.5e11"),
        ("/?v=2&curve=distance&iterations=100&fit_view=predicted", "1e-6"),
        ("/evaluate?v=2&source=king+county&features=[%22yr_built%22]", "1900"),
    ],
)
def test_each_tick_is_written_as_in_text(visit, server, address, among):
    page = visit(server.url + address)
    page.locator(".ytick text").first.wait_for()
    ticks = page.locator(".xtick text, .ytick text").all_text_contents()
    assert among in ticks
    for tick in (each.removeprefix("−") for each in ticks if each != "yr_built"):
        value = float(tick.replace(",", ""))
        assert tick == (words.cell if 1800 < value < 2100 and "," not in tick else words.number)(
            value
        )
