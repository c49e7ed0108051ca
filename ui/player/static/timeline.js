// Which step goes with a moment of playback, or with a position of the scrubber.

const PLAY_MS = 8000;
const LONGEST_FRAME_MS = 100; // a stall must not skip the part that was about to be watched
const LOG_POSITIONS = 1000;

/**
 * Progress runs from 0 to 1 during playback.
 * @type {(progress: number, elapsedMs: number, speed: number) => number}
 */
export function advance(progress, elapsedMs, speed) {
  return progress + (Math.min(elapsedMs, LONGEST_FRAME_MS) / PLAY_MS) * speed;
}

export class Timeline {
  /**
   * @param {number} end The last step.
   * @param {number} longRun Past this many steps, time is logarithmic.
   */
  constructor(end, longRun) {
    this.end = end;
    this.isLong = end > longRun;
    this.lastPosition = this.isLong ? LOG_POSITIONS : end;
  }

  /**
   * Playback lingers on the first steps, where most of the change is.
   * @param {number} progress
   */
  stepAfter(progress) {
    if (progress >= 1) return this.end;
    return Math.round(this.isLong ? (this.end + 1) ** progress - 1 : this.end * progress ** 2);
  }

  /** @param {number} step */
  progressAt(step) {
    if (this.isLong) return Math.log1p(step) / Math.log1p(this.end);
    return Math.sqrt(step / (this.end || 1));
  }

  /** @param {number} position */
  stepAt(position) {
    return this.isLong ? this.stepAfter(position / LOG_POSITIONS) : position;
  }

  /** @param {number} step */
  positionOf(step) {
    return this.isLong ? Math.round(LOG_POSITIONS * this.progressAt(step)) : step;
  }
}
