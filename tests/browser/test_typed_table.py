"""The box for a table, whose dialog only a browser really draws."""

from playwright.sync_api import expect

from benchmarks.driver import choose, press, settle

CELLS = "size\trent\n70\t900\n90\t1,150\n120\t1,500\n"


def test_a_pasted_table_outlives_a_refusal_and_a_reload(visit, server):
    page = visit(server.url)
    box, main = page.get_by_role("dialog").get_by_role("textbox"), page.get_by_test_id("stMain")
    choose(page, "Data", "Paste or type a table…")
    box.fill("size\n70")
    press(page, "Use this table")
    expect(page.get_by_role("dialog")).to_contain_text("Only one column")
    expect(box).to_have_value("size\n70")
    box.fill(CELLS)
    press(page, "Use this table")
    expect(main).to_contain_text("Typed table · rent from 1 term · 3 training rows")
    settle(page)
    page.reload()
    press(page, "Edit table")
    expect(box).to_have_value(CELLS)
    press(page, "Cancel")
    settle(page)
    choose(page, "Data", "Paste or type a table…")
    expect(box).to_have_value("")
    press(page, "Cancel")
    expect(page.get_by_role("combobox", name="Data", exact=True)).to_have_value("Typed table")
