// One sign in the tutor: the model, the last attempt beside it, and what to change.

import { $, fill, make } from "./device.js";
import { Player } from "./player.js";

const VERDICTS = { right: ["✓", "Right"], wrong: ["✗", "Not yet"], unseen: ["?", "Not seen"] };
const SHOWINGS = 3;
const BETWEEN_MS = 1000;

const players = ["model", "attempt"].map((clip) => new Player($(clip), "tutor-avatar", $("tutor-speed")));
let shown = [];
let key = null;
let showings = 0;
let drawnAt = 0;

export function showPrompt(prompt) {
  const { target, grade, phase } = prompt ?? {};
  const letters = grade?.letters ?? [];
  fill($("target"), [target?.name ?? "", letters], ([name]) => [...name].map(
    (letter, index) => (letters.includes(index) ? make("mark", {}, letter) : letter),
  ));
  fill($("count"), prompt ? `${prompt.number} of ${prompt.total}` : "");
  fill($("how"), [prompt?.how, prompt?.note].filter(Boolean).join(" "));
  fill($("phase"), phase?.text ?? "");
  showGrade(grade);
  fill($("go-on"), phase?.name === "closing" ? "Next sign" : "Try now");

  if (key === (key = JSON.stringify([target, prompt?.number, grade?.serial]))) return;
  shown = [target?.shown, grade?.replayed];
  $("model-note").textContent = target?.shown ? "" : "The avatar cannot show this sign.";
  $("attempt-note").textContent = grade?.replayed ? "" : "Your attempt is replayed here.";
  for (const player of players) player.stop();
  watch(SHOWINGS);
}

function showGrade(grade) {
  $("feedback").className = grade?.verdict ?? "";
  fill($("grade"), grade ?? "", () => {
    if (!grade) return [];
    const [mark, words] = VERDICTS[grade.verdict];
    const fingers = grade.fingers.map((name) => (name === "thumb" ? name : `${name} finger`));
    return [
      make("h3", {}, make("span", { ariaHidden: "true" }, `${mark} `), words),
      make("ul", {}, ...grade.hints.map((hint) => make("li", {}, hint))),
      make("small", {}, fingers.length ? `Outlined: ${fingers.join(", ")}` : ""),
    ];
  });
}

/** Both clips start together, so that they can be compared. */
function watch(times) {
  showings = times - 1;
  players.forEach((player, index) => shown[index] && player.play({ clip: player.canvas.id }));
}

/** A movement is shown a few times. A held shape just stays. */
function showAgain() {
  const clips = players.map((player) => player.clip).filter(Boolean);
  const rested = clips.every((clip) => clip.ended && !clip.failed && !clip.timeline.held);
  if (showings && rested && performance.now() - drawnAt > BETWEEN_MS) watch(showings);
}

for (const player of players) player.onpicture = () => (drawnAt = performance.now());
players[0].onidle = showAgain;
$("watch").onclick = () => watch(1);
$("mirror").onclick = () => {
  $("mirror").ariaPressed = $("clips").classList.toggle("mirrored");
};
