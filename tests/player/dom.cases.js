import assert from "node:assert/strict";
import { button, element, setText, setValue, textBox } from "../../ui/player/static/dom.js";
import { enter, fire, hasFocus, pointer, slide, test, world } from "./browser.js";

function typedIn() {
  const committed = [];
  const box = textBox("Rate", (text) => committed.push(text));
  document.body.append(box);
  world.cleanups.push(() => box.blur());
  box.focus();
  slide(box, "0.5");
  return { box, committed };
}

test("text goes in as text, and the same text is not put in again", () => {
  const node = button("<b>", () => {});
  assert.equal(node.outerHTML, '<button type="button">&lt;b&gt;</button>');
  const before = node.firstChild;
  setText(node, "<b>");
  assert.ok(node.firstChild === before);
  setText(node, "<i>");
  assert.equal(node.innerHTML, "&lt;i&gt;");
});

test("a box is left alone until it is entered, left, or Back is pressed", () => {
  for (const [end, expected] of [
    [(box) => enter(box, " 0.7 "), ["0.7"]],
    [(box) => box.blur(), []],
    [() => fire(window, "popstate"), []],
  ]) {
    const { box, committed } = typedIn();
    setValue(box, "1");
    assert.deepEqual([box.value, box.getAttribute("spellcheck")], ["0.5", "false"]);
    end(box);
    setValue(box, "2");
    assert.deepEqual([box.value, committed], ["2", expected]);
  }
});

test("a press anywhere else ends the typing before it is acted on", () => {
  const { box } = typedIn();
  const focused = [];
  const other = element("div", { onpointerdown: () => focused.push(hasFocus(box)) });
  document.body.append(other);
  enter(box, "0.6");
  slide(box, "0.7");
  pointer(box, "down");
  assert.ok(hasFocus(box));
  pointer(other, "down");
  box.focus(); // with nothing typed, it no longer watches
  pointer(other, "down");
  assert.deepEqual(focused, [false, true]);
});
