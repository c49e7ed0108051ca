// What the hand is carrying. The run follows it by way of a sheet, until Python confirms the move.

import { ask } from "./ask.js";
import { frameAt } from "./scene.js";
import { framesAt } from "./sheet.js";

/** @import { Player } from "./player.js" */
/** @import { Carried, RunNow } from "./scene.js" */
/** @typedef {{grip: string, at: number[], carried?: Carried}} Load */

export class Hand {
  /** @type {Load | null} */
  load = null;
  isDown = false;
  /** @type {Map<string, Sheet | null | undefined>} for the scene on show; undefined on its way */
  sheets = new Map();

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {Load} load */
  carry(load) {
    const { player } = this;
    const isByHand = player.scene.hand?.mode === "line";
    // The line is picked up as it is on screen, so Python must know where playback has got to.
    if (player.playing) player.stopAt(isByHand ? player.shownStep : Infinity);
    this.load = load;
    this.isDown = true;
    this.fetch(load.grip);
    player.paint();
  }

  letGo() {
    if (!this.load || !this.isDown) return;
    this.isDown = false;
    this.player.edit({ grip: this.load.grip, at: this.load.at });
  }

  cancel() {
    this.isDown = false;
    this.player.settle();
  }

  /** A new scene has been adopted. */
  refresh() {
    this.sheets = new Map();
    if (!this.isDown) this.load = null;
    if (this.load) this.fetch(this.load.grip);
  }

  /** @param {string} grip */
  async fetch(grip) {
    const { sheets, player } = this;
    if (sheets.has(grip) || player.outbox.edits.length) return;
    sheets.set(grip, undefined);
    sheets.set(grip, await ask(player.scene, "sheet", { grip }));
    if (this.load?.grip === grip) player.paint();
  }

  /** @type {(run: RunNow) => RunNow} */
  moved(run) {
    if (!this.load) return run;
    const { grip, at, carried } = this.load;
    const sheet = this.sheets.get(grip);
    if (!sheet) return { ...run, carried, stale: sheet === null };
    const frames = framesAt(sheet, at);
    const step = this.player.scene.hand?.mode === "line" ? 0 : Infinity;
    return { ...run, carried, frames, frame: frameAt(frames, step) };
  }
}
