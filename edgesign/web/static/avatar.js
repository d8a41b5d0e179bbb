// Plays each reply in turn. The page keeps the clock, and asks the device for one picture at a time.

import { $, ask, blank, make, paint, pictureOf, request, sleep, tell, watched } from "./device.js";

const FRAME_S = 1 / 25;
// On a slow device the avatar slows down, because a longer step would skip letters.
const LONGEST_STEP_S = 1 / 8;
const MOST_WAITING = 5;

const isWatched = watched($("figure"));
let clip = null;
let waiting = [];
let paused = false;
let known = { run: null, newest: -1 };

export function showReplies({ run, turns }) {
  const replies = turns.filter((turn) => turn.side === "other").map((turn) => turn.number);
  if (run !== known.run) {
    stop();
    known = { run, newest: replies.at(-2) ?? -1 };
    waiting = [];
  }
  waiting.push(...replies.filter((number) => number > known.newest));
  waiting = waiting.filter((number) => replies.includes(number)).slice(-MOST_WAITING);
  known.newest = Math.max(known.newest, ...replies);
  if (clip && !replies.includes(clip.turn)) stop();
}

export function sign(turn) {
  clip = { turn, t: 0, timeline: null, ended: false };
  setPaused(false);
  $("figure").scrollIntoView({ block: "nearest" });
}

function stop() {
  clip = null;
  blank($("figure"));
  $("words").replaceChildren();
  $("figure-note").hidden = false;
  setPaused(false);
}

function setPaused(value) {
  paused = value;
  $("pause").textContent = paused ? "Play" : "Pause";
  $("pause").disabled = $("replay").disabled = !clip;
}

async function advance(playing) {
  const { turn } = playing;
  if (!playing.timeline) {
    playing.timeline = await ask("avatar", { turn });
    if (clip !== playing) return;
    const words = playing.timeline.words.flatMap(({ text }) => [make("span", {}, text), " "]);
    $("words").replaceChildren(...words);
  }
  const { t, timeline } = playing;
  const began = performance.now();
  const picture = await pictureOf(await request("avatar", { turn, t }));
  if (clip !== playing || paused) return picture.close();
  paint($("figure"), picture);
  $("figure-note").hidden = true;
  timeline.words.forEach(({ start, end }, index) => {
    $("words").children[index].ariaCurrent = start <= t && t < end ? "true" : null;
  });
  await sleep(FRAME_S - (performance.now() - began) / 1000);
  const step = ((performance.now() - began) / 1000) * Number($("speed").value);
  playing.ended = t >= timeline.seconds;
  playing.t = Math.min(timeline.seconds, t + Math.min(step, LONGEST_STEP_S));
}

async function play() {
  for (;;) {
    if (!paused && (!clip || clip.ended) && waiting.length) {
      clip = { turn: waiting.shift(), t: 0, timeline: null, ended: false };
      setPaused(false);
    }
    const playing = clip;
    if (!playing || playing.ended || paused || !isWatched()) await sleep(0.1);
    else await advance(playing).catch(async (error) => {
      playing.ended = true;
      await sleep(0.5); // a reply that has just been erased is no failure
      if (clip === playing && error.status !== 410) tell(error.message);
    });
  }
}

$("pause").onclick = () => setPaused(!paused);
$("replay").onclick = () => sign(clip.turn);
play();
