// One strip of holes, and how a peg and a light look in it.

import { h, rgb, setAttribute, setVars } from "../dom.js";
import { live, now } from "../service.js";

export const tileColour = (tile) => (tile ? rgb(live.choices.tiles[tile].colour) : "#d8d2c4");

export const makeHole = (name) => h(".hole", { "data-hole": name }, h("i"));

export const makeStrip = (row, holes) => h(".strip", { "data-row": row }, h(".grip", `${row}`), h(".wood", holes));

/** `tile` is undefined for no peg, and null for a peg of no tile. */
export function setPeg(hole, tile) {
  hole.classList.toggle("pegged", tile !== undefined);
  if (tile !== undefined) setVars(hole, { peg: tileColour(tile) });
}

export function setLight(hole, glow) {
  setAttribute(hole, "data-light", glow?.meaning);
  setAttribute(hole, "data-rhythm", glow?.rhythm);
  hole.goingOut?.cancel();
  if (!glow) return;
  // A screen shows a dim LED as its full colour, made faint.
  const peak = Math.max(...glow.colour);
  const period = live.choices.periods[glow.rhythm] ?? glow.until - glow.since;
  const elapsed = glow.rhythm === "swell" ? now() - glow.since : (now() + period * (1 - glow.lag)) % period;
  setVars(hole, {
    light: rgb(glow.colour.map((part) => Math.round((part * 255) / peak))),
    level: (peak / 255) ** 0.35,
    period: `${period || 0}s`,
    delay: `${-elapsed || 0}s`,
  });
  if (glow.rhythm === "until") {
    const delay = Math.max(glow.until - now(), 0) * 1000;
    hole.goingOut = hole.animate({ opacity: 0 }, { delay, fill: "forwards", pseudoElement: "::before" });
  }
}

/** A light with this meaning, for a board that is not the live one. */
export const glowOf = (meaning, holes) => ({ lag: 0, ...live.choices.glows[meaning], meaning, holes });
