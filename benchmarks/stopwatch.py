"""Time from a user's input to the last paint that it causes, measured inside the page."""

from collections.abc import Callable

from playwright.sync_api import Page

from .driver import settle

WATCH = """
window.watch = { input: 0, painted: 0 };
for (const name of ["pointerup", "keydown", "change"]) {
  addEventListener(name, (event) => {
    // A box's own change event follows the key press that matters.
    if (name !== "change" || event.target.type === "file") watch.input = event.timeStamp;
  }, true);
}
let waiting = false;
const drawn = "[data-testid=stMain] :is(svg, svg *, canvas, p, span, td)";
const isDrawn = (node) => node.matches?.(drawn) || node.querySelector?.(drawn);
const shows = ({ target, addedNodes }) => target.matches?.(drawn) || [...addedNodes].some(isDrawn);
const stamp = () => ([waiting, watch.painted] = [false, performance.now()]);
new MutationObserver((changes) => {
  if (waiting || !changes.some(shows)) return;
  waiting = true;
  requestAnimationFrame(() => setTimeout(stamp));
}).observe(document, { subtree: true, childList: true, attributeFilter: ["d", "transform"] });
"""


def time_action(page: Page, action: Callable[[], object]) -> float:
    """Milliseconds. The page must have been opened with WATCH as an init script."""
    page.wait_for_function("performance.now() - watch.painted > 300")
    action()
    page.wait_for_function("watch.painted > watch.input")
    settle(page)
    page.wait_for_function("performance.now() - watch.painted > 500")
    return float(page.evaluate("watch.painted - watch.input"))
