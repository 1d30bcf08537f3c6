// Passing messages: for the eye, and for a screen reader.

import { h } from "./dom.js";

const TOAST_MS = 5000;
const LINES_KEPT = 6;
let timer;

export function toast(text) {
  const box = document.getElementById("toast");
  // A popover shown anew lies above any dialog. An older browser shows it as a plain element.
  box.togglePopover?.(false);
  box.togglePopover?.(true);
  box.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => box.replaceChildren(), TOAST_MS);
}

export function announce(text) {
  const log = document.getElementById("spoken");
  log.append(h("p", text));
  if (log.children.length > LINES_KEPT) log.firstChild.remove();
}
