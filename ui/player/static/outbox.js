// The edits that Python has yet to confirm.

/** @import { Component, Edit } from "./player.js" */

const PATIENCE_MS = 5000; // for Python to confirm an edit, before its latest scene is taken as is
const LONGEST_HOLD_MS = 150;

export class Outbox {
  /** @type {(Edit & {id: string})[]} */
  edits = [];
  /** @type {Component["setStateValue"] | undefined} */
  channel;

  get isAwaiting() {
    const last = this.edits.at(-1);
    return Boolean(last && last.id !== this.givenUp);
  }

  /** @param {Edit} edit */
  add(edit) {
    const id = `${Date.now()} ${Math.random()}`;
    this.edits.push({ id, ...edit });
    clearTimeout(this.patience);
    this.patience = setTimeout(() => {
      this.givenUp = id;
    }, PATIENCE_MS);
  }

  // Streamlit may merge quick edits into one rerun, so each report has them all.
  report() {
    if (this.edits.length) this.channel?.("edits", [...this.edits]);
  }

  /** Report a little later, but before anything else that the user does. */
  holdBack() {
    const waiting = new AbortController();
    const release = () => {
      if (!waiting.signal.aborted) this.report();
      waiting.abort();
    };
    for (const name of ["pointerup", "keydown"]) {
      window.addEventListener(name, release, { capture: true, signal: waiting.signal });
    }
    setTimeout(release, LONGEST_HOLD_MS);
    return release;
  }

  /** @param {string} last The id of the latest that Python has applied. */
  confirm(last) {
    this.edits.splice(0, this.edits.findIndex(({ id }) => id === last) + 1);
  }

  clear() {
    this.edits = [];
    clearTimeout(this.patience);
  }
}
