// The buttons that answer what the referee has just said.

import { button } from "../controls.js";
import { openPhones } from "../dialogs/phones.js";
import { openSetup } from "../dialogs/setup.js";
import { h } from "../dom.js";
import { HOUSE_RULES, rulesInBrief } from "../phrases.js";
import { prefer, prefs } from "../prefs.js";
import { SIDES, command, live, other } from "../service.js";
import { t } from "../words.js";

const FIRST_OPPONENT = 2;

/**
 * What to offer now, as `[facts, build]`: the buttons are rebuilt only when the facts change, so
 * that none vanishes in the middle of a click.
 */
export function actions(state, quickHands) {
  const { you, phase, lesson, hands, panels } = state;
  const press = (side, key, held = false) => () => command("press", { side, key, held });
  const primary = (key, deed, icon) => button(key, deed, { kind: "primary", icon });
  const offered = you.sides.find((side) => panels[side].offer);
  const knocked = you.role === "host" && you.sides.find((side) => panels[side].knock);

  if (!you.may.change) return [["join"], () => primary("phones.join", openPhones, "phone")];
  if (hands && !hands.plugged) return [["plug"], () => primary("simulator.plug", () => command("cable", { plugged: true }))];
  if (knocked) {
    const values = { side: t(`side.${knocked}`) };
    return [["knock", knocked], () => button("phones.admit", press(knocked, "ok", true), { kind: "primary", icon: "phone", values })];
  }
  if (state.fault) return [[], () => []];
  if (lesson?.exercise === "done") return [["learnt"], () => firstGame(state)];
  if (phase === "ready") return [["ready", state.setup, you.seat, prefs.visited], () => welcome(state)];
  if (phase === "over") return [["over", state.number, state.moves > 0], () => afterwards(state)];
  if (state.put_away && !hands?.quick) return [["put-away"], () => primary("new-game", openSetup, "plus")];
  if (phase === "paused") return [["paused"], () => primary("resume", () => command("resume"), "play")];
  if (offered) {
    const { marks, count } = panels[offered].offer;
    return [["offer", offered, marks.length, count], () => [
      primary(marks.length ? "offer.take-and-mark" : "offer.take", press(offered, "ok", marks.length > 0), "check"),
      count > 1 && button("offer.next", press(offered, "next")),
      button("cancel", press(offered, "undo")),
    ]];
  }
  if (state.needs_ok && you.sides.includes(state.placer) && !hands?.quick) {
    const [key, kind] = state.ok_loses ? ["play-and-lose", "danger"] : ["play-this", "primary"];
    return [["ok", state.placer, key], () => button(key, press(state.placer, "ok"), { kind })];
  }
  if (hands?.quick && phase !== "ordering") {
    return [["aim"], () => [
      button("turn", () => quickHands.turn(), { icon: "turn", "data-aiming": true }),
      button("place", () => quickHands.place(), { kind: "primary", icon: "check", "data-aiming": true }),
    ]];
  }
  return [[], () => []];
}

function start(setup) {
  prefer({ visited: true });
  command("start", { setup });
}

/** A short game under the plain rules, on this table's board. */
function firstGame({ you, setup }) {
  const { defaults, levels } = live.choices;
  const human = you.seat ?? "south";
  const plain = Object.fromEntries(HOUSE_RULES.map((key) => [key, defaults[key]]));
  const short = {
    ...plain,
    rows: live.state.equipment.rows,
    variants: [],
    first: human,
    levels: { south: levels.hard, north: levels.hard },
    names: { [human]: setup.names[human], [other(human)]: "" },
    computer: { [human]: 0, [other(human)]: FIRST_OPPONENT },
  };
  const note = t("start.computer.note", { level: FIRST_OPPONENT });
  return button("start.computer", () => start(short), { kind: "primary.big", icon: "computer", note });
}

function welcome(state) {
  const people = { computer: Object.fromEntries(SIDES.map((side) => [side, 0])) };
  return [
    firstGame(state),
    button("start.two", () => start(people), { kind: "big", icon: "people", note: rulesInBrief(state.setup).join(" · ") }),
    !prefs.visited && lessonOffer(),
    button("start.options", openSetup, { kind: "quiet", icon: "options" }),
    prefs.visited && button("lesson", startLesson, { kind: "quiet", icon: "book" }),
  ];
}

export function startLesson() {
  prefer({ visited: true });
  command("lesson");
  location.hash = "#/";
}

const lessonOffer = () => h(".offer", h("p", t("lesson.offer")), button("lesson.start", startLesson, { icon: "book" }));

const afterwards = ({ number, moves }) => [
  button("rematch", () => command("rematch"), { kind: "primary", icon: "turn" }),
  moves > 0 && button("review", () => (location.hash = `#/games/${number}`), { icon: "chart" }),
];
