// Follows the device's state, and hands it to each part of the page.

import { showReplies } from "./avatar.js";
import "./camera.js";
import { showConversation } from "./conversation.js";
import { $, fill, make } from "./device.js";
import { follow } from "./follow.js";
import { showPhrases } from "./phrases.js";
import { showTeaching } from "./teaching.js";
import { showTutor } from "./tutor.js";

// A page that is hidden or has lost its device keeps no conversation: no erase could reach it.
const NOTHING = {
  turns: [], draft: { text: "", unspoken: [] }, choices: [], modes: [], health: [],
};

function showHealth({ health, listening, hearing }) {
  fill($("listening"), hearing ? "Hearing speech" : listening ? "Listening" : "Not listening");
  $("listening").classList.toggle("on", Boolean(listening));
  const faults = health.filter((part) => !part.ok).length;
  fill($("health-summary"), faults ? `${faults} to fix` : health.length ? "All well" : "");
  $("health-summary").classList.toggle("bad", faults > 0);
  fill($("health"), health, () => health.flatMap(({ part, ok, detail }) => [
    make("dt", {}, part),
    make("dd", { className: ok ? "" : "bad" }, ok ? detail : `Fault: ${detail}`),
  ]));
}

function show(state, mustPair) {
  $("listening").hidden = $("tutor-switch").hidden = mustPair;
  document.querySelector("main").hidden = $("erase").hidden = mustPair || Boolean(state.tutor);
  showTutor(state);
  showHealth(state);
  showConversation(state);
  showReplies(state);
  if (state === NOTHING) return;
  showPhrases(state);
  showTeaching(state);
}

follow(NOTHING, show);
