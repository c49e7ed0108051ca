import io

import numpy as np
import openpyxl
import pytest
from pytest import approx

from playground.settings import Settings

LINE = b"1000,2,150\n2000,3,250\n3000,3,350\n1500,1,200\n"


def test_an_upload_gives_a_model_and_survives_every_page(open_app, sales_csv):
    app = open_app().upload("sales.csv", sales_csv).set("scaling", "minmax")
    for page in ("compare", "data", "evaluate", "predict", "train"):
        assert (
            "sales.csv · SalePrice from 7 terms · 96 training rows, 24 held out"
            in app.visit(page).text
        )
        assert "3 with gaps filled" in app.text
        assert not app.error
    assert app.settings.descent.scaling == "minmax"


@pytest.mark.parametrize("data", [b"", b"\x00\x01\xff" * 99, b"price\n1\n2\n", b"a,b\nx,y\nz,w\n"])
def test_a_bad_file_is_explained_and_the_model_stays(open_app, data):
    app = open_app().upload("line.txt", LINE)
    before = app.settings
    assert "bad.csv was not loaded" in app.upload("bad.csv", data).text
    assert app.settings == before
    assert app.players


def test_switching_to_a_sample_and_back_loses_nothing(open_app, sales_csv):
    app = open_app().upload("sales.csv", sales_csv).set("degree area", 3)
    mine = app.settings
    assert "17,290 training rows" in app.set("source", "king county").text
    assert app.set("source", mine.data.table).settings == mine


def test_the_rate_follows_the_suggestion_until_it_is_set(open_app):
    following, chosen = (
        open_app(**query).set("scaling", "none") for query in ({}, {"rate": "0.3"})
    )
    assert following.session.workspace.run(following.settings).rate < 1e-6
    run = chosen.session.workspace.run(chosen.settings)
    assert (run.rate, run.verdict) == (0.3, "diverging")


def test_a_filter_stays_in_view(open_app):
    app = open_app(source="king county", features='["bedrooms"]')
    app.set("filters", ["bedrooms"]).set("filter bedrooms to", "11")
    assert "1 filtered out (keeping bedrooms ≤ 11)" in app.visit("predict").text


def test_the_reading_can_be_corrected(open_app):
    app = open_app().upload("z.csv", b"zip,price\n" + b"10001,5\n10002,9\n10003,6\n" * 4)
    app.visit("data").set("reading kind", "category")
    assert "price from 2 terms" in app.text
    before = app.settings
    assert "The correction was not applied" in app.set("reading header row", 500).text
    assert app.settings == before


def test_constant_and_duplicate_columns_are_named(open_app):
    app = open_app().upload("t.csv", b"a,copy,flat,price\n1,1,.1,5\n4,4,.1,7\n3,3,.1,9\n")
    app.set("features", ["a", "copy", "flat"])
    assert "constant: flat · determined by other terms: copy" in app.text


def test_evaluate_and_predict_show_the_chosen_model(open_app):
    app = open_app().upload("line.txt", LINE)
    app.session.change(iterations=3)
    app.visit("evaluate")
    weights = app.table("Exact", written=True)
    assert list(weights["Exact"][["x1", "b (bias)"]]) == ["0.1", "50"]
    assert "One more unit of x1: y rises by 0.1." in app.dataframe[2].value.to_numpy()
    app.visit("predict").set("house number x1", "2500")
    assert app.run().metric[0].value == "300.000"
    assert "gradient descent after 3 steps" in app.set("model", "descent").text
    assert float(app.metric[0].value) < 250


def test_the_best_degree_is_one_click(open_app):
    app = open_app(shape="cubic", features='["size"]', noise="5")
    app.visit("improve", improve_tab="degree").click("Use degree 3")
    assert app.settings.terms.degrees == (("size", 3),)


def test_a_saved_model_scores_a_file_in_another_session(open_app):
    first = open_app().upload("line.txt", LINE)
    saved = first.visit("evaluate", evaluate_tab="export").download("Model as JSON")
    app = open_app().visit("predict").upload("model.json", saved, "model upload")
    app.visit("predict", predict_tab="file")
    app.upload("new.csv", b"x1,x2\n2500,3\n", "houses upload")
    assert list(app.dataframe[0].value["predicted y"]) == approx([300])


def test_one_step_shows_the_textbooks_numbers(open_app):
    query = {"source": "three houses", "features": '["size"]', "held_out": "0", "scaling": "none"}
    app = open_app(**query, rate="1e-7", step="2").visit("train", inside=True)
    shown = app.dataframe[0].value.iloc[0, 1:4]
    x, y = np.array([2104, 1416, 852]), np.array([460, 232, 178])
    w, b = 1e-7 * np.mean(x * y), 1e-7 * np.mean(y)
    gradient = np.mean((w * x + b - y) * x)
    assert list(shown) == approx([w, gradient, w - 1e-7 * gradient], rel=1e-9)


def test_pins_show_what_differs_and_restore_their_upload(open_app, sales_csv):
    app = open_app(compare_tab="pinned").upload("sales.csv", sales_csv).click("Pin this run")
    pinned = app.settings
    app.set("scaling", "max").visit("compare")
    assert list(app.dataframe[0].value["scaling"]) == ["Z-score", "Divide by max"]
    assert "cost" not in app.dataframe[0].value
    assert "measure different things" not in app.text
    assert "measure different things" in app.upload("line.txt", LINE).text
    assert app.click("Restore Run 1").settings == pinned
    assert not app.click("Remove Run 1").session.project.pins
    assert {"sales.csv", "line.txt"} < set(app.get_by_key("source").options)


def test_leaving_a_lesson_brings_the_users_work_back(open_app, sales_csv):
    app = open_app().upload("sales.csv", sales_csv).set("degree area", 2)
    mine = app.settings
    assert "Three houses" in app.open_lesson(3).open_lesson(4).text
    assert "on your 96 training rows" in app.open_lesson(8).text
    assert app.click("Leave lesson").settings == mine


def test_a_new_file_starts_fresh_and_ends_a_lesson(open_app, sales_csv):
    app = open_app(rate="3", ridge="9").open_lesson(4).upload("sales.csv", sales_csv)
    assert (app.settings.descent, app.settings.view) == (Settings().descent, Settings().view)
    assert app.set("source", "generated").settings == Settings().changed(rate=3.0, ridge=9.0)


def test_a_short_link_opens_a_lessons_scene(open_app):
    assert "Three houses · price from 3 terms" in open_app(lesson="4").text


def test_a_link_to_an_upload_asks_for_the_file_and_then_applies(open_app, sales_csv):
    author = open_app().upload("sales.csv", sales_csv).set("features", ["area", "district"])
    assert "north" not in str(author.query)
    colleague = open_app(**author.query)
    assert "These settings use the file sales.csv" in colleague.text
    assert colleague.upload("sales.csv", sales_csv).settings == author.settings


def test_a_bad_link_is_named_and_the_rest_applies(open_app):
    app = open_app(rows="1000001", features='["size","__import__(1)"]', scaling="max")
    assert "rows cannot be 1000001" in app.text and "__import__(1)" in app.text
    assert app.settings == Settings().changed(features=("size",), scaling="max")


def test_a_control_past_its_limit_names_it_and_goes_back(open_app):
    app = open_app()
    assert "from 3 to 1,000,000" in app.set("rows", "1000001").text
    assert "from 0 to 15" in app.set("degree size", 16).text
    assert (app.get_by_key("rows").value, app.get_by_key("degree size").value) == ("200", 1)


def test_a_typed_house_stays_when_the_model_changes(open_app):
    app = open_app().visit("predict").set("house number size", "1234")
    typed = [box.value for box in app.main.text_input]
    app.set("seed", 1).visit("train").visit("predict")
    assert [box.value for box in app.main.text_input] == typed
    assert typed[0] == "1234"


def test_rates_are_editable_and_checked(open_app):
    app = open_app(compare_tab="rates").visit("compare").set("rates", "0.5; 3e-7")
    assert "α cannot be -1" in app.set("rates", "-1").text
    assert app.settings.compare.rates == (0.5, 3e-7)


def test_a_refusal_stands_beside_the_uploader_with_its_correction(open_app):
    app = open_app().upload("line.txt", LINE)
    before, text = app.settings, "größe,price\n1,2\n2,5\n3,7\n"
    app.upload("t.csv", text.encode("utf-32-le"))
    assert "t.csv was not loaded" in app.sidebar.error[0].value and app.settings == before
    app.upload("t.csv", b"a,b,price\nx,y,z\n1\n2\n").set("refused header row", 2)
    assert app.sidebar.error and app.settings == before
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (["area", "beds", "price"], [1, 2], [3, 5], [4, 1]):
        book.active.append(row)
    priced = book.create_sheet("Priced")
    for row in (["area", "price"], [1, 2], [3, 5]):
        priced.append(row)
    book.save(out)
    assert "price has no values" in app.upload("t.xlsx", out.getvalue()).text
    assert "t.xlsx · price from 1 term" in app.set("refused sheet", "Priced").text
    assert not app.error


def test_a_file_to_price_takes_corrections(open_app):
    app = open_app().upload("t.csv", "größe,price\n1,2\n2,4\n5,10\n".encode())
    app.visit("predict", predict_tab="file")
    app.upload("new.csv", "größe;n\n3;1\n".encode("cp850"), "houses upload")
    assert "has no column größe" in app.main.error[0].value
    assert list(app.set("houses encoding", "cp850").dataframe[0].value.iloc[:, 0]) == approx([6])
