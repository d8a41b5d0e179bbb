// Saved phrases: one tap speaks one or, while editing, removes it.

import { $, ask, fill, handler, make, sender, tell } from "./device.js";

let phrases = [];
let editing = false;
let loaded;

export async function showPhrases({ run, saves }) {
  if (loaded === `${run} ${saves}`) return;
  loaded = `${run} ${saves}`;
  phrases = await ask("phrases").catch((error) => (tell(error.message), []));
  draw();
}

function draw() {
  $("edit-phrases").textContent = editing ? "Done" : "Edit phrases";
  fill($("phrases"), [phrases, editing], () => phrases.map((text) => make(
    "button",
    {
      dir: "auto",
      className: editing ? "danger" : "",
      onclick: handler(() => ask(editing ? "remove-phrase" : "say", { text })),
    },
    editing ? `Remove: ${text}` : text,
  )));
}

$("save-phrase").onclick = sender($("say"), "save-phrase");
$("edit-phrases").onclick = () => {
  editing = !editing;
  draw();
};
