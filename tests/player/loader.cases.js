import assert from "node:assert/strict";
import { flush, importPlotly, named, test, texts, wind, world } from "./browser.js";
import { find } from "./scenes.js";

let copies = 0;

/** A fresh loader, whose "folder" is a module that fails to load its first few times. */
async function loaderFailing(times) {
  const { mount } = await import(`../../ui/player/static/loader.js?${copies++}`);
  const [tries, calls, { warn }] = [[], [], console];
  console.warn = () => {};
  world.cleanups.push(() => Object.assign(console, { warn }));
  globalThis.arrive = (address) => {
    if (tries.push(address.split("//").at(-1)) <= times) throw new Error("offline");
    return {
      show: ({ data }) => calls.push(data),
      remove: ({ id }) => calls.push(`remove ${id}`),
    };
  };
  const folder = `data:text/javascript,export const {show,remove}=arrive(import.meta.url);//${copies}/`;
  const pass = async (ms) => {
    wind(ms);
    for (let turn = 0; turn < 30; turn++) await flush();
  };
  return {
    tries,
    calls,
    pass,
    mount: (parentElement, data) => mount(folder, { parentElement, data }),
  };
}

const spot = (id) =>
  document.body.appendChild(Object.assign(document.createElement("div"), { id }));
const notices = () => texts(document, ".rp-unloaded");

test("the player is fetched once, and shown the latest call of each place that is left", async () => {
  const { mount, pass, tries, calls } = await loaderFailing(0);
  const [a, b] = [spot("a"), spot("b")];
  mount(a, "old");
  mount(a, "new");
  mount(b, "gone")();
  assert.deepEqual(notices(), []);
  await pass(0);
  assert.deepEqual([tries, calls], [["0/player.js"], ["new"]]);
  mount(b, "later")();
  await pass(5000);
  assert.deepEqual([tries.length, calls], [1, ["new", "later", "remove b"]]);
});

test("the loader tries three times, each at a new address, and then offers a button", async () => {
  const { mount, pass, tries, calls } = await loaderFailing(3);
  mount(spot("a"), "scene");
  await pass(0);
  assert.deepEqual(
    [notices(), find(".rp-unloaded").role],
    [["The charts did not load. Trying again…"], "alert"],
  );
  for (const [ms, count] of [
    [499, 1],
    [1, 2],
    [1999, 2],
    [1, 3],
  ]) {
    await pass(ms);
    assert.equal(tries.length, count);
  }
  assert.deepEqual(notices(), [
    "The charts could not be loaded. Check your connection, and that the app is still running.Try again",
  ]);
  named("Try again").click();
  await pass(0);
  assert.deepEqual(tries, ["0/player.js", "1/player.js", "2/player.js", "3/player.js"]);
  assert.deepEqual([notices(), calls], [[], ["scene"]]);
});

test("Plotly is fetched from beside the player, and a failure to load or start is raised", async () => {
  window.Plotly = undefined;
  await assert.rejects(
    importPlotly("?empty", (script) => script.onload()),
    /Plotly arrived, but did not start/,
  );
  await assert.rejects(
    importPlotly("?lost", (script) => script.onerror(new Error(script.src))),
    /ui\/player\/static\/plotly\.min\.js$/,
  );
});
