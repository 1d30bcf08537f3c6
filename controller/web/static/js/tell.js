// Passing messages: for the eye, and for a screen reader.

import { h } from "./dom.js";

const TOAST_MS = 5000;
const LINES_KEPT = 6;
let timer;

export function toast(text) {
  const box = document.getElementById("toast");
  // Shown anew, so that it lies above a dialog that opened since.
  box.togglePopover(false);
  box.togglePopover(true);
  box.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => box.togglePopover(false), TOAST_MS);
}

export function announce(text) {
  const log = document.getElementById("spoken");
  log.append(h("p", text));
  if (log.children.length > LINES_KEPT) log.firstChild.remove();
}
