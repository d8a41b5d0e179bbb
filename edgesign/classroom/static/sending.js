// The form that sends a lesson.

import { $, ask, fill, handler, make } from "./device.js";

const LARGEST_FILE = 1_000_000;
let lessons = [];

const ready = () => lessons[$("source").value];

function showSource() {
  for (const kind of ["typed", "file"]) $(kind).hidden = $(kind).disabled = $("source").value !== kind;
  fill($("preview"), ready()?.signs.join(", ") ?? "");
  fill($("sent"), "");
}

export async function listLessons() {
  const shelf = await ask("lessons");
  lessons = shelf.lessons;
  $("ready").replaceChildren(...lessons.map(({ title }, value) => make("option", { value }, title)));
  fill($("problems"), shelf.problems.join(" "));
  $("source").selectedIndex = 0;
  showSource();
}

async function sendFile(file) {
  // One byte past the limit is enough for the server to say what is wrong.
  const bytes = new Uint8Array(await file.slice(0, LARGEST_FILE + 1).arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return ask("send-file", { name: file.name, content });
}

function send() {
  if (ready()) return ask("send-lesson", { text: ready().title });
  if ($("source").value === "file") return sendFile($("upload").files[0]);
  return ask("send-typed", { title: $("title").value, text: $("signs").value });
}

$("source").onchange = showSource;
$("send-form").onsubmit = handler(async () => {
  fill($("sent"), "");
  const { title, taught } = await send();
  fill($("sent"), `Sent ${title}${taught.length ? `, with the taught signs ${taught.join(", ")}` : ""}.`);
  $("upload").value = ""; // a browser will not read the file again once it has been edited
  $("send-form").dispatchEvent(new Event("sent"));
});
