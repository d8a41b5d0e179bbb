// Both sides' turns, the draft, and its corrections.

import { sign } from "./avatar.js";
import { $, ask, fill, handler, make, sender } from "./device.js";

const items = new Map();

export function showConversation({ run, turns, draft, choices, mode, modes }) {
  showTurns(run, turns);
  fill($("draft"), draft.text + (draft.unsure ? "?" : ""));
  // A word that was spoken needs no button of its own: Repeat is that.
  const offered = draft.waiting ? choices : draft.text ? [] : choices.slice(1);
  fill($("choices"), [offered, draft.waiting], () => chips(draft.waiting ? "Say:" : "Or:", offered));
  fill($("unspoken"), draft.unspoken, (texts) => chips("Not said:", texts));
  $("empty").hidden = turns.length + draft.unspoken.length > 0;
  fill($("mode"), [modes, mode], () => modes.map((name) => new Option(name, name, false, name === mode)));
}

function chips(label, texts) {
  const chip = (text) => make("button", { onclick: handler(() => ask("choose", { text })) }, text);
  return texts.length ? [make("span", {}, label), ...texts.map(chip)] : [];
}

function showTurns(run, turns) {
  const current = new Map(turns.map((turn) => [`${run} ${turn.number}`, turn]));
  for (const [key, item] of items) {
    if (!current.has(key)) items.delete(key), item.remove();
  }
  for (const [key, turn] of current) {
    if (!items.has(key)) items.set(key, $("turns").appendChild(itemFor(turn)));
    fill(items.get(key).querySelector("small"), turn.label);
    items.get(key).classList.toggle("failed", turn.label === "Not said");
  }
}

/** Keeps the newest turn in sight, unless the reader has scrolled back. */
function followTurns(log) {
  let behindBy = 0;
  let top = 0;
  log.onscroll = () => {
    const below = log.scrollHeight - log.scrollTop - log.clientHeight;
    if (log.scrollTop < top || below < behindBy) behindBy = below;
    top = log.scrollTop;
  };
  const observer = new ResizeObserver(() => {
    if (behindBy < 60 || !items.size) log.scrollTop = log.scrollHeight;
    top = log.scrollTop;
    if (!items.size) behindBy = 0;
  });
  for (const element of [log, $("turns"), $("unspoken")]) observer.observe(element);
}

function itemFor({ number, side, text }) {
  const replay = make("button", { ariaLabel: `Sign: ${text}`, onclick: () => sign(number) }, "Sign");
  const tools = side === "other" ? [" ", replay] : [];
  return make("li", { className: side }, make("small"), ...tools, make("p", { dir: "auto" }, text));
}

followTurns($("log"));
for (const button of document.querySelectorAll("[data-action]")) {
  button.onclick = handler(() => ask("act", { action: button.dataset.action }));
}
$("mode").onchange = () => handler(() => ask("mode", { mode: $("mode").value }))();
$("say-form").onsubmit = sender($("say"), "say");
$("reply-form").onsubmit = sender($("reply"), "reply");
$("erase").onclick = handler(async () => {
  $("say").value = $("reply").value = "";
  await ask("act", { action: "clear" });
});
