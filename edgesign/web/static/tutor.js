// The tutor. The device decides every step; this shows the one that it is at.

import { $, ask, fill, handler, make, sender } from "./device.js";
import { showPrompt } from "./tutor-sign.js";

const HEADINGS = {
  learner: "Who is practising?",
  lesson: "Choose a lesson",
  "left-out": "Some signs are left out",
  summary: "Lesson done",
};
const MARKS = { "right first time": "✓", "right in the end": "✓", "to practise": "✗", skipped: "–" };

let step = null;

export function showTutor({ tutor }) {
  $("tutor").hidden = !tutor;
  fill($("tutor-switch"), tutor ? "Leave tutor" : "Tutor");
  for (const part of document.querySelectorAll("[data-steps]")) {
    part.hidden = !part.dataset.steps.split(" ").includes(tutor?.step);
  }
  const { learner, lesson, notice, problems = [], left_out: leftOut = [], outcomes = [] } = tutor ?? {};
  fill($("tutor-heading"), HEADINGS[tutor?.step] ?? "");
  fill($("tutor-where"), [learner, lesson].filter(Boolean).join(" · "));
  fill($("tutor-notice"), notice ?? "");
  showOptions(tutor ?? { options: [] });
  list($("tutor-problems"), problems, (problem) => [problem]);
  list($("left-out"), leftOut, ([, reason]) => [reason]);
  showSummary(outcomes);
  showPrompt(tutor?.prompt);
  // The control that was used has gone with its step, and the keyboard's place with it.
  if (tutor && tutor.step !== step) $(tutor.prompt ? "sign-heading" : "tutor-heading").focus();
  step = tutor?.step;
}

function list(element, items, draw) {
  fill(element, items, () => items.map((item) => make("li", {}, ...draw(item))));
}

function showOptions({ options, cursor }) {
  list($("options"), options, ({ key, label, detail, assigned }) => [make(
    "button",
    { className: assigned ? "primary" : "", onclick: handler(() => ask("tutor-choose", { text: key })) },
    make("strong", { dir: "auto" }, label),
    make("small", { dir: "auto" }, assigned ? `From your teacher: ${detail}` : detail),
  )]);
  [...$("options").children].forEach((item, index) => (item.ariaCurrent = index === cursor ? "true" : null));
}

function showSummary(outcomes) {
  const right = outcomes.filter(([, outcome]) => MARKS[outcome] === "✓").length;
  fill($("score"), outcomes.length ? `${right} of ${outcomes.length} right` : "");
  list($("outcomes"), outcomes, ([sign, outcome]) => [
    make("strong", { dir: "auto" }, sign),
    make("span", {}, make("span", { ariaHidden: "true" }, `${MARKS[outcome]} `), outcome),
  ]);
}

$("tutor-switch").onclick = handler(() => ask("tutor", { on: $("tutor").hidden }));
$("learner-form").onsubmit = sender($("learner-name"), "tutor-learner");
for (const button of document.querySelectorAll("[data-move]")) {
  button.onclick = handler(() => ask("tutor-move", { move: button.dataset.move }));
}
