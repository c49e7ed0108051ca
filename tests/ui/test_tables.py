"""What every table and chart shares."""

import json
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
import streamlit as st
from pytest import approx

from playground import words
from tests.ui.on_screen import GREY, PINK, config, formats, plain
from ui import plots

HUGE = (
    b"id,debt,rooms,sold,price\n"
    b"123456789012345678,-3e17,9,2020-03-01,99819\n"
    b"923456789012345678,100,10,2021-11-30,212112\n"
    b"223456789012345678,2e19,3,2021-01-05,755000\n"
    b"323456789012345678,70,2,2021-01-06,655000\n"
    b"423456789012345678,,4,2021-01-07,355000\n"
)


def test_numbers_too_large_for_the_browser_are_shown_and_sort_as_numbers(open_app):
    app = open_app().upload("huge.csv", HUGE).visit("data")
    held, written = app.table("Lowest"), app.table("Lowest", written=True)
    assert list(written["Lowest"]) == ["1.23456789012e17", "−3e17", "2", "", "99,819"]
    assert list(held["Lowest"].dropna().sort_values().index) == ["debt", "rooms", "price", "id"]
    assert list(held["Highest"].dropna().sort_values().index) == ["rooms", "price", "id", "debt"]
    assert list(held.select_dtypes("number")) == ["Gaps", "Correlation"]
    drawn = config(app, "Lowest")
    assert [name for name in held if drawn[name].get("alignment") == "right"] == [
        *("Lowest", "Highest", "Gaps", "Correlation")
    ]
    for name, texts in written.reset_index().items():  # a digit is about 7 pixels wide
        assert 16 <= drawn[name]["width"] - 7 * max(map(len, [name, *texts])) <= 40

    debt = app.visit("data", data_tab="rows").table("debt")["debt"]
    assert list(debt.dropna().sort_values().str.strip()) == ["-3e+17", "70", "100", "2e+19"]
    assert list(debt.isna()) == [False] * 4 + [True]
    assert formats(app, "debt") == {"rooms": "%.15g", "price": "%.15g"}


def test_the_browsers_limit_is_two_to_the_53(open_app):
    text = f"a,b,price\n{1 - 2**53},{2**53},1\n1,1,2\n2,3,4\n"
    table = open_app().upload("t.csv", text.encode()).visit("data").table("Lowest")
    assert (table["Lowest"]["a"], table["Highest"]["b"].strip()) == (1 - 2**53, "9.00719925474e15")


def test_a_high_power_has_readable_weights_and_inflation(open_app):
    query = {"source": "king county", "features": '["sqft_living","grade","lat"]'}
    app = open_app(**query, degrees='[["lat",4]]', log_target="true").visit("evaluate")
    written = app.table("VIF", written=True)
    assert float(written["VIF"]["lat²"]) > 2**53 and "VIF" not in app.table("VIF").select_dtypes(
        "number"
    )
    digits = written["Exact"].str.replace(r"e.*|\D", "", regex=True).str.strip("0").str.len()
    assert digits.max() == 6 and "Large terms cancel here" in app.text


@pytest.mark.parametrize(
    ("yes", "rows", "text"),
    [
        (0, 9, "0%"),
        (9, 9, "100%"),
        (2, 3, "67%"),
        (3, 200, "2%"),
        (12, 2930, "0.4%"),
        (12, 21_613, "0.06%"),
        (1, 1_000_000, "0.0001%"),
        (199, 200, "99.5%"),
        (21_601, 21_613, "99.94%"),
    ],
)
def test_only_none_is_0_per_cent_and_only_all_is_100(yes, rows, text):
    assert words.share(yes / rows) == text


def test_a_chart_keeps_streamlits_fullscreen_button(open_app):
    (chart,) = open_app().visit("data").get("plotly_chart")
    sent = json.loads(chart.proto.config)
    assert "modeBarButtons" not in sent  # with it, Plotly ignores the buttons that are added
    assert not {"zoom2d", "pan2d", "resetScale2d"} & set(sent["modeBarButtonsToRemove"])
    assert sent["showSendToCloud"] is sent["displaylogo"] is False


def test_a_log_axis_is_given_its_range_in_powers_of_ten():
    straight, log = plots.axis("a < b", [1, 100]), plots.axis("a", [0.1, 1000], log=True)
    assert (straight["range"], straight["title"]) == ([1, 100], {"text": "a &lt; b"})
    assert log["range"] == approx([-1, 3])
    assert not straight["zeroline"] and "range" not in plots.axis("a")


def test_names_run_from_the_top_down_with_room_for_each():
    axis = plots.names_axis(["<b>", "x" * 28, "y" * 29])
    assert (axis["range"], list(axis["tickvals"])) == ([2.5, -0.5], [0, 1, 2])
    assert axis["ticktext"] == ["&lt;b&gt;", "x" * 28, "y" * 27 + "…"]


def test_traces_take_the_style_that_they_are_given():
    line = plots.line("<a>", GREY, 3, "dot")
    assert (line["name"], line["line"]) == ("&lt;a&gt;", {"color": GREY, "width": 3, "dash": "dot"})
    dots = plots.dots("<a>", GREY, 9, 0.5, marker={"size": 4})
    assert dots["marker"] == {"color": GREY, "size": 4, "opacity": 0.5, "symbol": "circle"}
    assert (dots["name"], line["type"], dots["type"]) == ("&lt;a&gt;", "scatter", "scatter")
    assert plots.dots("", PINK)["marker"]["symbol"] == "diamond"
    assert plots.line("", GREY)["line"]["dash"] == "solid"
    assert len({*plots.SERIES}) == len(plots.SERIES) and len({*plots.DASHES}) == len(plots.DASHES)


def test_a_columns_axis_suits_its_kind():
    days = pd.Series(pd.to_datetime(["2021-03-01", "2020-01-01"]))
    x, axis = plots.column_axis(days, "sold")
    assert (list(x), axis["type"], axis["title"]["text"]) == (list(days), "date", "sold")
    x, axis = plots.column_axis(pd.Series(pd.Categorical(["b" * 19, np.nan, "a"])), "zone")
    assert [axis["ticktext"][place] for place in x] == ["b" * 17 + "…", "(missing)", "a"]
    assert (list(x), axis["title"]["text"]) == ([2, 0, 1], "zone")


def test_long_tables_scroll_and_none_shows_its_index(open_app):
    def height(count, tab):
        text = pd.DataFrame(np.random.default_rng(0).normal(size=(count, count))).add_prefix("v")
        app.upload(f"{count}.csv", text.to_csv(index=False).encode()).visit("data", data_tab=tab)
        assert config(app, "v0" if tab == "rows" else "Kind")["_index"] == {"hidden": True}
        return heights[-1]

    app, heights, real = open_app(), [], st.dataframe
    with patch("streamlit.dataframe", lambda *a, **k: heights.append(k["height"]) or real(*a, **k)):
        assert [height(16, "columns"), height(17, "columns")] == ["content", 500]
        assert [height(12, "rows"), height(13, "rows")] == ["content", 480]


def test_a_download_has_its_name_and_does_not_rerun_the_page(open_app):
    app = open_app()
    app.session.pin()
    with patch("streamlit.download_button") as button:
        app.visit("data", data_tab="rows").visit("compare", compare_tab="pinned")
        app.visit("predict", predict_tab="file")
        app.upload("new.txt", b"size,bedrooms,floors,age\n900,2,1,5\n", "houses upload")
    names = {call.args[2] for call in button.call_args_list if call.args[2].endswith(".csv")}
    assert names == {"houses.csv", "history.csv", "new_predictions.csv"}
    assert {call.kwargs["on_click"] for call in button.call_args_list} == {"ignore"}


def test_the_users_words_are_never_read_as_markdown(open_app):
    def check(least):
        main = app.main
        texts = [
            each.value
            for kind in ("markdown", "caption", "warning", "error")
            for each in main.get(kind)
        ]
        texts += [each.label for each in (*main.selectbox, *main.text_input, *main.metric)]
        assert not [text for text in texts if "[x]" in text]
        assert sum("[x]" in plain(text) for text in texts) >= least

    text = b"a[x],price[x]\n1,2\n2,5\n3,7\n4,8\n5,12\n6,[x]\n"
    app = open_app().upload("[x].csv", text).visit("data")
    check(3)
    app.session.notices.append("[x]")
    app.run()
    check(4)
    app.visit("evaluate")
    check(2)
    app.visit("predict").set("house number a[x]", "70").set("house number a[x]", "[x]")
    check(5)
    app.session.change(functions=(("a[x]", "sqrt"),))
    assert app.set("house number a[x]", "-1").main.error
    check(3)
    app.upload("[x].json", b"{", "model upload")
    check(4)
    app.visit("predict", predict_tab="file").upload("[x].csv", text, "houses upload")
    check(2)
    app.upload("[x].csv", b"b,c\n1,2\n", "houses upload")
    check(2)
    app.session.change(filters=(("a[x]", 9.0, None),))
    assert app.run().error
    check(1)
