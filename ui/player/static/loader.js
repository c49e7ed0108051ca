// Fetches the player, and tries again if that fails. This file travels with the page, so that it
// can speak when nothing else arrives; it therefore imports nothing.

/** @import { Component } from "./player.js" */

const PAUSES_MS = [0, 500, 2000]; // before each try

/** @type {Map<HTMLElement, Component>} the latest call for each place that has no player yet */
const waiting = new Map();
/** @type {typeof import("./player.js") | undefined} */
let player;
let loading = false;
let tries = 0;

/** @type {(folder: string, component: Component) => () => void} */
export function mount(folder, component) {
  const { parentElement } = component;
  if (player) player.show(component);
  else {
    waiting.set(parentElement, component);
    load(folder);
  }
  return () => {
    waiting.delete(parentElement);
    player?.remove(parentElement);
  };
}

/** @param {string} folder */
async function load(folder) {
  if (loading) return;
  loading = true;
  for (const pause of PAUSES_MS) {
    if (tries) say("The charts did not load. Trying again…");
    await new Promise((resume) => setTimeout(resume, pause));
    // A browser may remember that a module failed, so each try has addresses of its own.
    const address = new URL(`${folder}/${tries++}/player.js`, document.baseURI);
    player = await import(address.href).catch(console.warn);
    if (player) break;
  }
  loading = false;
  if (!player) {
    const advice = "Check your connection, and that the app is still running.";
    return say(`The charts could not be loaded. ${advice}`, () => load(folder));
  }
  for (const [place, component] of waiting) {
    place.querySelector(".rp-unloaded")?.remove();
    player.show(component);
  }
  waiting.clear();
}

/** @type {(text: string, retry?: () => void) => void} */
function say(text, retry) {
  for (const place of waiting.keys()) {
    const notice = document.createElement("p");
    Object.assign(notice, { className: "rp-unloaded", role: "alert", textContent: text });
    if (retry) {
      const button = document.createElement("button");
      notice.append(Object.assign(button, { textContent: "Try again", onclick: retry }));
    }
    place.querySelector(".rp-unloaded")?.remove();
    place.append(notice);
  }
}
