// The table of desks and their learners.

import { $, ask, fill, handler, make } from "./device.js";

const MOST_WEAK = 5;
const bodies = new Map();

const rename = (desk) => handler(async () => {
  const name = prompt(`A new name for ${desk.name}`, desk.name);
  if (name !== null) await ask("rename-desk", { number: desk.number, name });
});

/** A button that asks first. */
const eraser = (word, what, question, path, number) => make("button", {
  className: "quiet",
  ariaLabel: `${word} ${what}`,
  onclick: handler(() => confirm(question) && ask(path, { number })),
}, word);

function deskCell(desk, sent) {
  const waiting = sent && !desk.has_lesson && !desk.refusal;
  const states = [desk.online ? "" : "offline", waiting ? "no lesson yet" : ""].filter(Boolean);
  const question = `Remove ${desk.name}, and its results from this computer? `
    + "If the desk starts again, it joins anew and sends them again.";
  return make("th", { rowSpan: desk.learners.length || 1, scope: "rowgroup" },
    make("button", { className: "name", title: `Rename (${desk.host})`, onclick: rename(desk) }, desk.name),
    desk.online ? "" : eraser("Remove", desk.name, question, "remove-desk", desk.number),
    make("small", {}, states.join(", ")),
    make("small", {}, desk.note),
    make("small", { className: "bad" }, desk.refusal && `Lesson refused: ${desk.refusal}`),
  );
}

function labelled(label, text) {
  const cell = make("td", {}, ...(text ? [make("bdi", {}, text)] : []));
  cell.dataset.label = label; // for a phone, where the table has no headings
  return cell;
}

function learnerCells({ number, name, attempts, learnt, of, tries, rights, unseen, weak }, desk) {
  const question = `Delete ${name} and ${attempts} results, here and at ${desk.name}? `
    + "This cannot be undone.";
  const bar = make("progress", { max: of || 1, value: learnt, ariaHidden: "true" });
  return [
    make("td", { className: "learner" }, make("bdi", {}, name)),
    make("td", {},
      ...(tries ? [bar, `${learnt} of ${of}`] : []),
      make("small", {}, unseen ? `${unseen} not seen by the camera` : tries ? "" : "Not started"),
    ),
    labelled("Right", tries ? `${rights} of ${tries}` : ""),
    labelled("Needs work", weak.slice(0, MOST_WEAK).join(", ") + (weak.length > MOST_WEAK ? ", …" : "")),
    make("td", {}, eraser("Delete", name, question, "delete-learner", number)),
  ];
}

function rows(desk, sent) {
  const nobody = [make("td", { colSpan: 5, className: "soft" }, "No learner yet")];
  const [first = nobody, ...others] = desk.learners.map((learner) => learnerCells(learner, desk));
  return [[deskCell(desk, sent), ...first], ...others].map((cells) => make("tr", {}, ...cells));
}

/** Each desk is redrawn alone, so that one desk's result does not disturb a click on another. */
export function showDesks(desks, sent) {
  $("no-desks").hidden = desks.length > 0;
  $("desks").hidden = !desks.length;
  const numbers = desks.map((desk) => desk.number);
  for (const desk of desks) {
    if (!bodies.has(desk.number)) bodies.set(desk.number, make("tbody"));
    bodies.get(desk.number).className = desk.online ? "on" : "";
    fill(bodies.get(desk.number), [desk, sent], () => rows(desk, sent));
  }
  fill($("desks"), numbers, () => [$("desks").tHead, ...numbers.map((number) => bodies.get(number))]);
}
