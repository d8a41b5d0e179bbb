// Follows the device's state, and hands it to each part of the page.

import { showReplies } from "./avatar.js";
import "./camera.js";
import { showConversation } from "./conversation.js";
import { $, UNREACHABLE, ask, fill, handler, make, sleep, tell } from "./device.js";
import { showPhrases } from "./phrases.js";
import { showTeaching } from "./teaching.js";
import { showTutor } from "./tutor.js";

// A page that is hidden or has lost its device keeps no conversation: no erase could reach it.
const NOTHING = {
  turns: [], draft: { text: "", unspoken: [] }, choices: [], modes: [], health: [], alerts: [],
};

function showHealth({ alerts, health, listening, hearing, paired }) {
  fill($("alerts"), alerts.join(" · "));
  fill($("listening"), hearing ? "Hearing speech" : listening ? "Listening" : "Not listening");
  $("listening").classList.toggle("on", Boolean(listening));
  const faults = health.filter((part) => !part.ok).length;
  fill($("health-summary"), faults ? `${faults} to fix` : health.length ? "All well" : "");
  $("health-summary").classList.toggle("bad", faults > 0);
  fill($("health"), health, () => health.flatMap(({ part, ok, detail }) => [
    make("dt", {}, part),
    make("dd", { className: ok ? "" : "bad" }, ok ? detail : `Fault: ${detail}`),
  ]));
  $("unpair").hidden = !paired;
}

function show(state, mustPair = false) {
  $("pairing").hidden = !mustPair;
  $("listening").hidden = $("tutor-switch").hidden = mustPair;
  document.querySelector("main").hidden = $("erase").hidden = mustPair || Boolean(state.tutor);
  showTutor(state);
  showHealth(state);
  showConversation(state);
  showReplies(state);
}

async function follow() {
  let seen = "";
  for (;;) {
    try {
      // Tabs share a few connections, so a hidden one holds none.
      if (document.hidden) {
        show(NOTHING, !$("pairing").hidden);
        seen = "";
        await sleep(0.2);
        continue;
      }
      const state = await ask(`state?seen=${seen}`, null, 15);
      seen = state.stamp;
      show(state);
      showPhrases(state);
      showTeaching(state);
    } catch (error) {
      const mustPair = error.status === 401;
      show({ ...NOTHING, alerts: mustPair ? [] : [UNREACHABLE] }, mustPair);
      seen = "";
      await sleep(1);
    }
  }
}

$("show-code").onclick = handler(() => ask("code", {}).then(() => $("code").focus()));
$("pair-form").onsubmit = handler(async () => {
  localStorage.setItem("token", (await ask("pair", { text: $("code").value })).token);
  $("code").value = "";
});
$("unpair").onclick = handler(() => ask("unpair", {}).then(() => location.reload()));
addEventListener("pointerup", () => tell(""));
follow();
