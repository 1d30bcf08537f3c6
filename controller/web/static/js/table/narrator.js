// What the board shows, in words, for a screen reader.

import { rowOf } from "../board/holes.js";
import { changes, range } from "../dom.js";
import { live } from "../service.js";
import { announce } from "../tell.js";
import { t } from "../words.js";
import { pegsOnBoard } from "./live-board.js";

/** Returns a function that tells of each new move and hint. */
export function narrator() {
  const newHint = changes();
  let before = null;
  return (state) => {
    const { number, moves, last_move: holes, position } = state;
    if (before?.number === number && moves === before.moves + 1) {
      if (holes.length) announce(t("say.played", { holes }));
      if (position.frontier !== before.position.frontier) announce(t("say.pushed", position));
    }
    if (newHint(state.hint) && state.hint.length) announce(t("say.hint", { holes: state.hint }));
    before = state;
  };
}

export function describeBoard() {
  const { position } = live.state;
  const holes = Object.keys(pegsOnBoard(live.state)).sort();
  const columns = (row) => holes.flatMap((hole) => (rowOf(hole) === row ? hole[0] : [])).join(" ");
  const rows = range(position.rows, 1).filter(columns);
  const lines = rows.map((row) => t("say.row", { row, columns: columns(row) }));
  announce([t("say.board", { ...position, ...position.red_lines }), ...lines].join(" "));
}
