import { h } from "../dom.js";
import { t } from "../words.js";

/** The game in three lines, until there are moves to list. */
export const ruleOfThumb = () =>
  h("ol.basics", [t("basics.place"), t("basics.push"), t("basics.win")].map((line) => h("li", line)));
