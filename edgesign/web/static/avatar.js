// Has the avatar sign each reply in turn.

import { $, fill, make } from "./device.js";
import { Player } from "./player.js";

const MOST_WAITING = 5;

const player = new Player($("figure"), "avatar", $("speed"));
let waiting = [];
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
  if (player.clip && !replies.includes(player.clip.subject.turn)) stop();
}

export function sign(turn) {
  play(turn);
  $("figure").scrollIntoView({ block: "nearest" });
}

function play(turn) {
  player.play({ turn });
  showControls();
}

function stop() {
  player.stop();
  fill($("words"), "");
  $("figure-note").hidden = false;
  showControls();
}

function showControls() {
  $("pause").textContent = player.paused ? "Play" : "Pause";
  $("pause").disabled = $("replay").disabled = !player.clip;
}

player.onidle = () => waiting.length && play(waiting.shift());
player.onpicture = ({ t, timeline: { words } }) => {
  $("figure-note").hidden = true;
  fill($("words"), words, () => words.flatMap(({ text }) => [make("span", {}, text), " "]));
  words.forEach(({ start, end }, index) => {
    $("words").children[index].ariaCurrent = start <= t && t < end ? "true" : null;
  });
};
$("pause").onclick = () => {
  player.paused = !player.paused;
  showControls();
};
$("replay").onclick = () => sign(player.clip.subject.turn);
