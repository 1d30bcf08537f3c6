// Making elements. Children that are strings become text nodes, so no text is ever read as markup.

/** `h("p.faint", {id: "x", onclick, vars: {size: "2px"}}, "text", child)`; attributes are optional. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag || "div"), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

function fill(element, classes, rest) {
  if (classes.length) element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "vars") setVars(element, value);
    else setAttribute(element, name, value);
  }
  element.append(...present(rest));
  return element;
}

const present = (children) => children.flat(Infinity).filter(Boolean);

export function setAttribute(element, name, value) {
  if (value == null || (value === false && !name.startsWith("aria-")))
    element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

export function setVars(element, vars) {
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, value);
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const drawnFrom = new WeakMap();

/**
 * Rebuild an element's children, only if `facts` have changed. The keyboard's focus returns to the
 * child with the same `name`, or else goes to `refuge`.
 */
export function redraw(element, facts, build, refuge) {
  const key = JSON.stringify(facts ?? null);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...present([build()]));
  if (focused) {
    const twin = [...element.querySelectorAll("[name]:enabled")].find(
      (e) => e.name === focused.name,
    );
    (twin ?? refuge)?.focus({ preventScroll: true });
  }
  return true;
}

/** A function that says whether its argument differs from that of the last call. */
export function changes() {
  let last;
  return (facts) => last !== (last = JSON.stringify(facts ?? null));
}

export const rgb = (colour) => `rgb(${colour.join(" ")})`;
export const range = (count, first = 0) => Array.from({ length: count }, (_, n) => first + n);
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");
