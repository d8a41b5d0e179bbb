// Talking to the device, and the few helpers that every part of the page uses.

export const $ = (id) => document.getElementById(id);
export const sleep = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));
export const UNREACHABLE = "The device is not answering.";

/** Children that are strings become text, never markup. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Redraws only on a change, so that focus stays put and a screen reader does not repeat. */
export function fill(element, content, draw = (text) => [text].filter(Boolean)) {
  const key = JSON.stringify(content);
  if (element.drawn === key) return;
  element.drawn = key;
  element.replaceChildren(...draw(content));
}

/** With a body it is a POST. Failures have a message for the user, and a status. */
export async function request(path, body, seconds = 70) {
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: { "X-Edgesign-Token": localStorage.getItem("token") ?? "" },
    signal: AbortSignal.timeout(seconds * 1000),
  }).catch(() => Promise.reject(new Error(UNREACHABLE)));
  if (response.ok) return response;
  const { error = "The device could not do that." } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error), { status: response.status });
}

export const ask = async (...details) => (await request(...details)).json();

let fading;
export function tell(message) {
  $("message").textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => ($("message").textContent = ""), 10000);
}

/** An event handler that shows what went wrong, and ignores a second tap while it works. */
export function handler(work) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    tell("");
    await Promise.resolve().then(work).catch((error) => tell(error.message));
    busy = false;
  };
}

/** Sends a field's text, and empties the field only once the device has it. */
export const sender = (field, path) => handler(async () => {
  const text = field.value;
  await ask(path, { text });
  if (field.value === text) field.value = "";
});

/** Gives a function that tells whether someone could be looking at the element. */
export function watched(element) {
  let inView = false;
  new IntersectionObserver((entries) => (inView = entries.at(-1).isIntersecting)).observe(element);
  return () => inView && !document.hidden && !element.closest("details:not([open])");
}

export const pictureOf = async (response) => createImageBitmap(await response.blob());

export function paint(canvas, picture) {
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("2d").drawImage(picture, 0, 0);
  picture.close();
}

export const blank = (canvas) => canvas.getContext("2d").clearRect(0, 0, canvas.width, canvas.height);
