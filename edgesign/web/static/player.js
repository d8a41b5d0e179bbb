// Plays a clip on a canvas. The page keeps the clock, and asks the device for one picture at a time.

import { ask, blank, paint, pictureOf, request, sleep, tell, watched } from "./device.js";

const FRAME_S = 1 / 25;
// On a slow device the avatar slows down, because a longer step would skip letters.
const LONGEST_STEP_S = 1 / 8;

export class Player {
  /** What is on show: its `subject`, as the device names it, its `timeline`, `t` and `ended`. */
  clip = null;
  paused = false;
  onpicture = () => {};
  onidle = () => {};

  constructor(canvas, path, speed) {
    Object.assign(this, { canvas, path, speed, isWatched: watched(canvas) });
    this.#run();
  }

  play(subject) {
    this.clip = { subject, t: 0, timeline: null, ended: false };
    this.paused = false;
  }

  stop() {
    this.clip = null;
    this.paused = false;
    blank(this.canvas);
  }

  async #run() {
    for (;;) {
      const { clip } = this;
      if (!clip || clip.ended || this.paused || !this.isWatched()) {
        await sleep(0.1);
        if (!this.paused && (!this.clip || this.clip.ended)) this.onidle();
      } else await this.#advance(clip).catch(async (error) => {
        clip.ended = clip.failed = true;
        await sleep(0.5); // a subject that has just gone is no failure
        if (this.clip === clip && error.status !== 410) tell(error.message);
      });
    }
  }

  async #advance(clip) {
    clip.timeline ??= await ask(this.path, clip.subject);
    const { t, timeline } = clip;
    const began = performance.now();
    const picture = await pictureOf(await request(this.path, { ...clip.subject, t }));
    if (this.clip !== clip || this.paused) return picture.close();
    paint(this.canvas, picture);
    this.onpicture(clip);
    await sleep(FRAME_S - (performance.now() - began) / 1000);
    const step = ((performance.now() - began) / 1000) * Number(this.speed.value);
    clip.ended = t >= timeline.seconds;
    clip.t = Math.min(timeline.seconds, t + Math.min(step, LONGEST_STEP_S));
  }
}
