// The live view. It asks for a picture only when the last has arrived and someone could see it.

import { $, blank, paint, pictureOf, request, sleep, watched } from "./device.js";

async function next(canvas, note) {
  const response = await request("view");
  if (response.status === 204) throw new Error("no picture");
  paint(canvas, await pictureOf(response));
  note.hidden = true;
}

async function watch(canvas, note) {
  const isWatched = watched(canvas);
  for (;;) {
    if (!isWatched()) await sleep(0.2);
    else await next(canvas, note).catch(() => {
      blank(canvas);
      note.hidden = false;
      return sleep(0.5);
    });
  }
}

watch($("view"), $("view-note"));
watch($("tutor-view"), $("tutor-view-note"));
