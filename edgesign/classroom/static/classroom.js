// Follows the class, and hands it to each part of the teacher's page.

import { showDesks } from "./desks.js";
import { $, ask, fill, handler, make, request } from "./device.js";
import { follow } from "./follow.js";
import { listLessons } from "./sending.js";

let chosen = ""; // With none chosen, the page follows the lesson that was sent last.
let asked = 0;

function showConfusions(confusions) {
  $("no-confusions").hidden = confusions.length > 0;
  $("confusions").hidden = !confusions.length;
  fill($("confusions").tBodies[0], confusions, () => confusions.map((each) => make("tr", {},
    make("th", { dir: "auto" }, each.sign),
    make("td", { dir: "auto", className: each.read_as ? "" : "soft" }, each.read_as || "no other sign"),
    make("td", {}, each.learners),
    make("td", {}, each.times),
  )));
}

function showClass({ titles, title, sent, desks, confusions }) {
  const count = (key) => `${desks.filter((desk) => desk[key]).length} of ${desks.length} desks`;
  fill($("online"), desks.length ? `${count("online")} online` : "");
  fill($("delivered"), sent && desks.length ? `${count("has_lesson")} have this lesson` : "");
  fill($("shown"), titles, () => titles.map((each) => make("option", { value: each }, each)));
  $("shown").hidden = !titles.length;
  if ($("shown").value !== title) $("shown").value = title;
  $("withdraw").hidden = !sent;
  showDesks(desks, sent);
  showConfusions(confusions);
}

async function refresh() {
  const turn = ++asked;
  const room = await ask(`class?lesson=${encodeURIComponent(chosen)}`);
  if (turn === asked) showClass(room);
}

const showLesson = (title) => ((chosen = title), refresh());

$("shown").onchange = handler(() => showLesson($("shown").value));
$("send-form").addEventListener("sent", handler(() => showLesson("")));
$("withdraw").onclick = handler(async () => {
  const text = $("shown").value;
  if (!confirm(`Take ${text} off every desk? Its results stay.`)) return;
  await ask("withdraw-lesson", { text });
  fill($("sent"), `Withdrew ${text}.`);
  await showLesson("");
});
$("show-names").onclick = handler(() => ask("show-names", {}));
$("export").onclick = handler(async () => {
  const file = await (await request("results", null, 600)).blob();
  make("a", { href: URL.createObjectURL(file), download: "results.csv" }).click();
});

let listed = false;
follow({}, async (state, mustPair) => {
  document.querySelector("main").hidden = mustPair;
  if (!state.stamp) return fill($("online"), "");
  if (!listed) await listLessons();
  listed = true;
  await refresh();
});
