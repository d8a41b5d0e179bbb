// Follows a server's state, with what every page has around it: alerts and pairing.

import { $, UNREACHABLE, ask, fill, handler, sleep, tell } from "./device.js";

/** `show(state, mustPair)` gets `nothing` while there is no state. */
export async function follow(nothing, show) {
  function showAll(state, mustPair = false, alerts = state.alerts ?? []) {
    $("pairing").hidden = !mustPair;
    $("unpair").hidden = !state.paired;
    fill($("alerts"), alerts.join(" · "));
    return show(state, mustPair);
  }

  let seen = "";
  for (;;) {
    try {
      // Tabs share a few connections, so a hidden one holds none.
      if (document.hidden) {
        showAll(nothing, !$("pairing").hidden);
        seen = "";
        await sleep(0.2);
        continue;
      }
      const state = await ask(`state?seen=${seen}`, null, 15);
      seen = state.stamp;
      await showAll(state);
    } catch (error) {
      const mustPair = error.status === 401;
      const alert = error.status ? error.message : UNREACHABLE;
      showAll(nothing, mustPair, mustPair ? [] : [alert]);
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
