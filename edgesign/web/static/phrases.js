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

/** On a phone the conversation is out of sight from here, and only it shows what was said. */
async function say(text) {
  await ask("say", { text });
  if ($("log").getBoundingClientRect().top < 0) scrollTo(0, 0);
}

function draw() {
  $("edit-phrases").textContent = editing ? "Done" : "Edit phrases";
  fill($("phrases"), [phrases, editing], () => phrases.map((text) => make(
    "button",
    {
      dir: "auto",
      className: editing ? "danger" : "",
      onclick: handler(() => (editing ? ask("remove-phrase", { text }) : say(text))),
    },
    editing ? `Remove: ${text}` : text,
  )));
}

$("save-phrase").onclick = sender($("say"), "save-phrase");
$("edit-phrases").onclick = () => {
  editing = !editing;
  draw();
};
