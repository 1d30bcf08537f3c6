// The buttons that answer what the referee has just said.

import { button } from "../controls.js";
import { openPhones } from "../dialogs/phones.js";
import { openSetup } from "../dialogs/setup.js";
import { h, redraw, setAttribute } from "../dom.js";
import { command } from "../service.js";
import { t } from "../words.js";
import { canAim } from "./quick-hands.js";
import { firstGame, welcome } from "./welcome.js";

export function actions(quickHands, refuge) {
  const element = h(".actions");

  function draw({ key, deed, about, lead, ...options }) {
    const made = button(key, deed, options);
    return lead ? h(".offer", h("p", lead), made) : made;
  }

  function update(state) {
    // Buttons are rebuilt only when their description changes, so none vanishes under a click.
    const offered = choose(state, quickHands).filter(Boolean);
    redraw(element, offered, () => offered.map(draw), refuge);
    for (const each of element.querySelectorAll("[data-aiming]")) {
      setAttribute(each, "aria-disabled", !canAim(state));
    }
  }
  return { element, update };
}

const primary = (key, icon, deed) => ({ key, icon, deed, kind: "primary" });
const sends = (name, fields) => () => command(name, fields);

/** A button that stands for one of the table's. */
const presses = (key, side, tableKey, { held = false, ...options } = {}) => ({
  key,
  about: side,
  deed: sends("press", { side, key: tableKey, held }),
  ...options,
});

/** Each is `button`'s key, deed and options; `about` is whatever else its deed depends on. */
function choose(state, quickHands) {
  const { you, phase, lesson, hands, panels, placer } = state;
  const asked = you.sides.find((side) => panels[side].offer);
  const knocked = you.role === "host" && you.sides.find((side) => panels[side].knock);

  if (!you.may.change) return [primary("phones.join", "phone", openPhones)];
  if (hands && !hands.plugged)
    return [primary("simulator.plug", null, sends("cable", { plugged: true }))];
  if (knocked) {
    const values = { side: t(`side.${knocked}`) };
    return [presses("phones.admit", knocked, "ok", { held: true, kind: "primary", values })];
  }
  if (state.fault) return [];
  if (lesson?.exercise === "done") return [firstGame(state)];
  if (phase === "ready") return welcome(state);
  if (phase === "over") return afterwards(state);
  if (state.put_away && !hands?.quick) return [primary("new-game", "plus", openSetup)];
  if (phase === "paused") return [primary("resume", "play", sends("resume"))];
  if (asked) return answers(asked, panels[asked].offer);
  if (hands?.quick) return phase !== "ordering" && you.sides.length ? aiming(quickHands) : [];
  if (!state.needs_ok || !you.sides.includes(placer)) return [];
  const [key, kind] = state.ok_loses ? ["play-and-lose", "danger"] : ["play-this", "primary"];
  return [presses(key, placer, "ok", { kind })];
}

function afterwards({ number, moves }) {
  const deed = () => (location.hash = `#/games/${number}`);
  return [
    primary("rematch", "turn", sends("rematch")),
    moves > 0 && { key: "review", icon: "chart", about: number, deed },
  ];
}

function answers(side, { marks, count }) {
  const held = marks.length > 0;
  return [
    presses(held ? "offer.take-and-mark" : "offer.take", side, "ok", { held, kind: "primary" }),
    count > 1 && presses("offer.next", side, "next"),
    presses("cancel", side, "undo"),
  ];
}

function aiming(quickHands) {
  // The second click of a double click would play the next turn.
  const place = ({ detail }) => detail > 1 || quickHands.place();
  return [
    { key: "turn", icon: "turn", deed: () => quickHands.turn(), "data-aiming": true },
    { ...primary("place", "check", place), "data-aiming": true },
  ];
}
