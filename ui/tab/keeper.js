// Looks after one browser tab: its address, its history, and its work.
//
// Settings, pins and a secret are kept in the tab's own storage, which survives a reload. A browser
// may write that to disk, so the files are kept in memory alone. This script travels with the page,
// and so imports nothing.

/**
 * @typedef {object} Kept What Python sends on each rerun.
 * @property {string} secret
 * @property {string} address The query that stands for the settings.
 * @property {number} changes How many real changes there have been.
 * @property {string} index The project, without its files.
 * @property {string[]} files Their fingerprints.
 * @property {number} taken How many uploads Python has dealt with.
 * @property {string} answered The id of the latest greeting that Python has acted on.
 * @property {boolean} asking Whether Python is waiting to hear if there is earlier work.
 *
 * @typedef {object} Memory What outlasts a reload.
 * @property {string} secret
 * @property {string} index
 * @property {number} taken
 * @property {number} time When Python sent these.
 * @property {string} [sending] The name of a file that was being uploaded as the page left.
 *
 * @typedef {(name: "greeting", value: object) => void} Send
 */

const STORE = "regression-playground";
const RETRY_MS = 1000;

/** @type {Map<string, Promise<ArrayBuffer | null>>} */
const files = new Map();
/** @type {Memory | null} */
let memory = JSON.parse(inStorage(() => sessionStorage.getItem(STORE)) ?? "null");
// A page lives on until its reload is answered, so it may have moved past the reloaded address.
const isOvertaken =
  /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]
    ?.type === "reload" && (memory?.time ?? 0) >= Date.now() - performance.now();
/** @type {Kept | null} the latest that was acted on */
let latest = null;
/** @type {{id: string, to: string} | null} sent, and not yet answered */
let greeting = null;
/** @type {string[]} pins to bring back, until the greeting is answered */
let recalled = [];
let missedBack = false;
/** @type {Element[]} an uploader shows these a little longer, but Python has dealt with them */
let takenUploads = [];
/** @type {Send} */
let send;

/** @param {{data: Kept, setStateValue: Send}} component */
export default function keep({ data, setStateValue }) {
  if (!send) {
    watchConnection();
    addEventListener("popstate", arrive);
    addEventListener("pagehide", noteUpload);
  }
  send = setStateValue;
  const isAnswer = data.answered === greeting?.id;
  const isStranger = memory ? memory.secret !== data.secret : data.asking;
  if (isStranger && !isAnswer) {
    if (greeting?.to !== data.secret) greet(data.secret);
    return;
  }
  if (isAnswer) {
    greeting = null;
    recalled = [];
    holdStill(false);
  }
  writeAddress(data);
  if (latest?.taken !== data.taken) takenUploads = uploads();
  latest = data;
  remember({ secret: data.secret, index: data.index, taken: data.taken, time: Date.now() });
  copyFiles(data);
}

/** @param {Memory} next */
function remember(next) {
  memory = next;
  inStorage(() => sessionStorage.setItem(STORE, JSON.stringify(memory)));
}

const uploads = () => [
  ...document.querySelectorAll(
    "[data-testid=stFileChip]:not([aria-invalid]) [data-testid=stFileChipName]",
  ),
];

// A file that is still on its way goes with the page, and the server never hears of it.
function noteUpload() {
  const name = uploads()
    .find((each) => !takenUploads.includes(each))
    ?.getAttribute("title");
  if (memory && name) remember({ ...memory, sending: name });
}

/**
 * An entry of the history also lists its pins, so that Back can bring a removed one back.
 * Adding a pin makes no entry, as Back never takes one away.
 * @param {Kept} data
 */
function writeAddress({ address, secret, changes, index }) {
  const pins = pinsIn(index);
  const isChange =
    latest?.secret === secret &&
    (latest.changes !== changes || pinsIn(latest.index).some((pin) => !pins.includes(pin)));
  const isWritten = location.search === `?${address}` && `${entryPins()}` === `${pins}`;
  const url = `${location.pathname}?${address}`;
  if (isChange) history.pushState({ pins }, "", url);
  else if (!isWritten) history.replaceState({ pins }, "", url);
}

/** @type {(index: string) => string[]} */
const pinsIn = (index) =>
  JSON.parse(index).pins.map((/** @type {object} */ pin) => JSON.stringify(pin));

/** @type {() => string[]} */
const entryPins = () => history.state?.pins ?? [];

// After Back or Forward. Streamlit itself reports the page and the address.
function arrive() {
  const held = latest ? pinsIn(latest.index) : [];
  missedBack = !document.querySelector("[data-test-connection-state=CONNECTED]");
  if (!missedBack && entryPins().some((pin) => !held.includes(pin))) greet("");
}

/** @param {Kept} data */
function copyFiles({ files: wanted, secret }) {
  for (const key of files.keys()) if (!wanted.includes(key)) files.delete(key);
  for (const key of wanted.filter((each) => !files.has(each))) {
    const copy = ask(`tab/${key}`, secret).then((reply) => reply.arrayBuffer());
    files.set(
      key,
      copy.catch(() => {
        files.delete(key); // to be tried again
        return null;
      }),
    );
  }
}

/**
 * Tell Python who this tab was, once the server has all the files that the tab can give it.
 * @param {string} to The secret of the session that is being greeted, if it is known.
 */
async function greet(to) {
  const id = `${Date.now()} ${Math.random()}`;
  greeting = { id, to };
  // Back still moves the address while the connection is down.
  const wentTo = latest && location.search !== `?${latest.address}` ? location.search.slice(1) : "";
  // Those of a greeting that this one overtakes still count.
  recalled = [...new Set([...entryPins(), ...recalled])];
  holdStill(true); // an action now would be lost, or would land on half of the work
  while (memory && !(await returnFiles(memory.secret))) {
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
    if (greeting?.id !== id) return;
  }
  send("greeting", {
    id,
    secret: "",
    ...memory,
    isNewPage: !latest,
    wentTo,
    pins: recalled,
    isOvertaken,
  });
}

/** @param {string} secret */
async function returnFiles(secret) {
  try {
    const held = files.size ? await (await ask("tab", secret)).json() : [];
    for (const [key, copy] of files) {
      const body = held.includes(key) ? null : await copy;
      if (body) await ask("tab", secret, { method: "PUT", body });
    }
  } catch (error) {
    return !(error instanceof TypeError); // only a failure to connect is worth another try
  }
  return true;
}

/** @type {(path: string, secret: string, options?: RequestInit) => Promise<Response>} */
async function ask(path, secret, options = {}) {
  const request = {
    ...options,
    cache: /** @type {const} */ ("no-store"),
    headers: { "X-Tab": secret },
  };
  const reply = await fetch(new URL(path, document.baseURI), request);
  if (!reply.ok) throw new Error(`${path}: ${reply.status}`);
  return reply;
}

// Streamlit reconnects without a word, even to a server that has forgotten this tab.
function watchConnection() {
  const app = document.querySelector("[data-test-connection-state]");
  if (!app) return;
  const observer = new MutationObserver(() => {
    if (app.getAttribute("data-test-connection-state") !== "CONNECTED") return;
    // Streamlit forgets a Back that it could not send, and would return to the page that it shows.
    if (missedBack) dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
    greet("");
  });
  observer.observe(app, { attributeFilter: ["data-test-connection-state"] });
}

/** @param {boolean} still */
function holdStill(still) {
  const app = document.querySelector("[data-testid=stAppViewContainer]");
  app?.toggleAttribute("inert", still);
  app?.setAttribute("aria-busy", String(still));
}

/**
 * A browser can be set to refuse storage, and a full one refuses more.
 * @template T
 * @param {() => T} use
 */
function inStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
