"""The entry point: `streamlit run streamlit_app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from ui import shell
from ui.player import assets, shortcuts
from ui.player.early import EarlyPlayer
from ui.server.downloads import DownloadsInPieces
from ui.server.runs import one_run_at_a_time
from ui.server.startup import lifespan
from ui.tab import routes

PAGES = {
    "train": ":material/play_circle:",
    "learn": ":material/school:",
    "compare": ":material/compare_arrows:",
    "data": ":material/table:",
    "improve": ":material/auto_fix_high:",
    "evaluate": ":material/fact_check:",
    "predict": ":material/house:",
}


def main() -> None:
    st.set_page_config("Regression Playground", shell.LOGO, "wide", shell.SIDEBAR_WIDTH)
    folder = Path(__file__).with_name("pages")
    pages = {
        name: st.Page(folder / f"{name}.py", title=name.title(), icon=icon)
        for name, icon in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    with one_run_at_a_time():
        shell.show(page, pages)


# With a callable, a link straight to a page still goes through `main` on a fresh server.
app = st.App(
    main,
    routes=[*assets.routes(), *shortcuts.routes(), *routes.routes()],
    lifespan=lifespan,
    middleware=[Middleware(DownloadsInPieces), Middleware(EarlyPlayer)],
)
