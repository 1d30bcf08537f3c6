// Programming: a side's secret tiles, and the choice of their order.

import { tilePixels } from "../board/pixels.js";
import { button } from "../controls.js";
import { changes, h, redraw } from "../dom.js";
import { playerNow } from "../phrases.js";
import { SIDES, command, live } from "../service.js";
import { t } from "../words.js";

export function ordering(refuge) {
  const element = h(".actions");
  const newHand = changes();
  /** Places in the hand, in the order picked. */
  let picked = [];

  function update(state) {
    const { you, panels, phase } = state;
    const side = SIDES.find((each) => panels[each].hand.length);
    const hand = side ? panels[side].hand : [];
    const choosing = phase === "ordering" && side && panels[side].must_order && you.may.order.includes(side);
    const covered = side || state.result ? [] : you.may.uncover.filter((each) => (phase === "ordering") === panels[each].must_order);
    const names = covered.map((each) => playerNow(each, state));
    if (newHand([side, hand, choosing])) picked = [];
    const facts = [side, hand, choosing, picked, covered, names, you.uncovered, phase === "ordering"];
    const build = () => (choosing ? chooser(side, hand, you) : [side && toCome(hand, you), phase === "ordering" && covered.map(uncover)]);
    const had = element.contains(document.activeElement);
    if (redraw(element, facts, build, refuge) && had && choosing) nextControl()?.focus({ preventScroll: true });
  }

  const nextControl = () => element.querySelector('[aria-pressed="false"], .primary:enabled');
  const pick = (places) => ((picked = places), update(live.state));
  const uncover = (side) =>
    button("order.uncover", () => command("uncover", { side }), { name: `uncover.${side}`, values: { side: playerNow(side) } });
  const cover = (you) => you.uncovered && button("order.cover", () => command("uncover", { side: null }));

  function chooser(side, hand, you) {
    const tile = (name, place) => {
      const rank = picked.indexOf(place) + 1;
      const onclick = () => pick(rank ? picked.filter((each) => each !== place) : [...picked, place]);
      const label = rank ? t("order.ranked", { tile: name, rank }) : name;
      return h("button", { name: `tile.${place}`, "aria-pressed": rank > 0, "aria-label": label, onclick }, tilePixels(name), rank && h("b", `${rank}`));
    };
    const fix = () => command("order", { side, tiles: picked.map((place) => hand[place]) });
    return [
      h("p.faint.whole", t("order.how")),
      h(".hand", { role: "group", "aria-label": t("order.yours") }, hand.map(tile)),
      button("order.fix", fix, { kind: "primary", icon: "check", disabled: picked.length < hand.length }),
      cover(you),
    ];
  }

  const toCome = (hand, you) => [
    h(".hand.small", { role: "img", "aria-label": t("order.to-come", { tiles: hand }) }, hand.map(tilePixels)),
    cover(you),
  ];

  return { element, update };
}
