import assert from "node:assert/strict";
import { all, aria, has, isShown, named, test, texts } from "./browser.js";
import { at, find, numbers, open, run, runOf } from "./scenes.js";

const equation = { target: "price", terms: ["area"], more: "", digits: 3 };
const words = (selector) => find(selector).textContent.replaceAll("\u00a0", " ");

test("a lone verdict has no name, is dimmed midway, and is not announced twice", () => {
  const { receive } = open({ runs: [run(), runOf([0], { verdict: null })] });
  const [verdicts, line] = [find(".rp-verdicts"), find(".rp-verdict")];
  assert.deepEqual(
    [verdicts.getAttribute("role"), verdicts.textContent, line.className],
    ["status", "Converged.", "rp-verdict rp-good"],
  );
  assert.ok(!has(verdicts, "rp-midway") && !isShown(find(".rp-equation")));
  receive(at(3));
  assert.ok(has(verdicts, "rp-midway") && line.isConnected);
});

test("two verdicts are named, each in its run's colour", () => {
  const verdict = { kind: "bad", text: "Diverged." };
  open({ runs: [run(), run({ label: "Scaled", colour: "blue", verdict })] });
  assert.deepEqual(texts(document, ".rp-verdict"), ["Raw Converged.", "Scaled Diverged."]);
  assert.deepEqual(
    all(document, ".rp-verdict strong").map(({ style }) =>
      style.getPropertyValue("text-decoration-color"),
    ),
    ["red", "blue"],
  );
});

test("the equation follows the first run's step, with its names set apart", () => {
  const { receive } = open({ equation, runs: [run(), runOf([0, 4])], ...at(2) });
  assert.deepEqual(
    [words(".rp-formula"), words(".rp-figures")],
    ["price = 2·area + 10", "step 2 · cost 20"],
  );
  assert.ok(isShown(find(".rp-formula[role=math]")));
  const name = find(".rp-formula var").firstChild;
  receive(at(3));
  assert.ok(name.isConnected);
  const frames = { step: numbers(0), cost: numbers(1), equation: numbers(1, 2, 3) };
  receive({ equation: { ...equation, terms: ["area", "age"] }, runs: [run({ frames })] });
  assert.deepEqual(texts(document, ".rp-formula var"), ["price", "area", "age"]);
});

test("Digits shows at least twelve of them, and the scaled weights", () => {
  const frames = {
    step: numbers(0),
    cost: numbers(1),
    equation: numbers(1 / 3, 1),
    scaled: numbers(2 / 3, -2),
  };
  const { receive } = open({ equation, runs: [run({ frames })] });
  const [more, scaled] = [named("Digits"), find(".rp-scaled[role=math]")];
  const state = () => [aria(more, "expanded"), isShown(scaled), words(".rp-formula")];
  assert.equal(more.title, "The full digits, and the scaled weights");
  assert.deepEqual(state(), ["false", false, "price = 0.333·area + 1"]);
  more.click();
  assert.deepEqual(state(), ["true", true, "price = 0.333333333333·area + 1"]);
  assert.equal(
    words(".rp-equation p"),
    "With the scaled terms that descent sees: price = 0.666666666667·area − 2",
  );
  assert.deepEqual(find(".rp-equation").scrolled, { block: "nearest" });
  receive({ equation: { ...equation, digits: 14 } });
  assert.equal(words(".rp-formula"), "price = 0.33333333333333·area + 1");
  more.click();
  assert.deepEqual(state().slice(0, 2), ["false", false]);
});
