// Teaching a sign. The device leads the recording; this shows its prompts over the live view.

import { $, ask, fill, handler, make, tell } from "./device.js";

let loaded;

export async function showTeaching({ run, signs, teaching }) {
  fill($("prompt"), teaching?.recording ? teaching.prompt : "");
  fill($("teach-status"), teaching?.recording ? "Follow the prompts on the camera's view." : teaching?.prompt ?? "");
  $("record").hidden = Boolean(teaching?.recording || teaching?.recorded);
  $("drop-sign").hidden = !$("record").hidden;
  $("keep-sign").hidden = !teaching?.recorded;
  if (loaded === `${run} ${signs}`) return;
  loaded = `${run} ${signs}`;
  const names = await ask("signs").catch((error) => (tell(error.message), []));
  fill($("signs"), names, () => names.map(forgetter));
}

function forgetter(text) {
  const onclick = handler(() => confirm(`Forget the sign ${text}?`) && ask("forget-sign", { text }));
  return make("button", { className: "danger", onclick }, `Forget: ${text}`);
}

$("teach-form").onsubmit = handler(async () => {
  await ask("record-sign", { name: $("sign-name").value, phrase: $("sign-phrase").value });
  $("camera").open = true;
  $("view").scrollIntoView({ block: "nearest" });
});
$("keep-sign").onclick = handler(async () => {
  await ask("keep-sign", {});
  $("teach-form").reset();
});
$("drop-sign").onclick = handler(() => ask("drop-sign", {}));
