// The live view. It asks for a picture only when the last has arrived and someone could see it.

import { $, blank, paint, pictureOf, request, sleep, watched } from "./device.js";

const isWatched = watched($("view"));

async function next() {
  const response = await request("view");
  if (response.status === 204) throw new Error("no picture");
  paint($("view"), await pictureOf(response));
  $("view-note").hidden = true;
}

async function watch() {
  for (;;) {
    if (!isWatched()) await sleep(0.2);
    else await next().catch(() => {
      blank($("view"));
      $("view-note").hidden = false;
      return sleep(0.5);
    });
  }
}

watch();
