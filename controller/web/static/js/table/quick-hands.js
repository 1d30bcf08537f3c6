// Quick hands: a ghost of the tile follows the pointer, a finger or the arrow keys.

import { rowOf } from "../board/holes.js";
import { tileColour } from "../board/strip.js";
import { changes, setVars } from "../dom.js";
import { command } from "../service.js";
import { announce } from "../tell.js";
import { Aim } from "./aim.js";

/** A touchpad sends dozens of wheel events for one flick. */
const WHEEL_REST_MS = 160;

export const canAim = (state) =>
  Boolean(
    state.hands?.quick &&
    state.you.may.place &&
    !state.computer_thinks &&
    state.rotations.some((placements) => placements.length),
  );

export class QuickHands {
  #board;
  #aim = null;
  #mouse = null;
  #byFinger = false;
  /** Where the last tap left the ghost. */
  #tapped = null;
  #turnedAt = 0;
  #newTurn = changes();
  #newHint = changes();

  constructor(board) {
    this.#board = board;
    const on = (type, handler, options) => board.surface.addEventListener(type, handler, options);
    on("pointerdown", (event) => (this.#byFinger = event.pointerType !== "mouse"));
    on("pointermove", (event) => event.pointerType === "mouse" && this.#hover(event));
    on("pointerleave", () => (this.#mouse = null));
    on(
      "click",
      (event) => this.#aim && event.target.closest(".wood, .frontier") && this.#click(event),
    );
    on("contextmenu", (event) => {
      if (!this.#aim) return;
      event.preventDefault();
      this.turn();
    });
    on("wheel", (event) => this.#aim && !event.ctrlKey && this.#wheel(event), { passive: false });
  }

  update(state) {
    const aiming = canAim(state);
    if (this.#newTurn([aiming, state.revision, state.placer])) {
      // Start the way up that the display shows, as seen from this seat.
      const upright = this.#board.flipped ? 2 % state.rotations.length : 0;
      this.#aim = aiming ? new Aim(state.rotations, state.position, upright) : null;
      this.#tapped = null;
      if (aiming) setVars(this.#board.surface, { ghost: tileColour(state.tile) });
      if (this.#mouse) this.#aim?.point(this.#board.pointedAt(this.#mouse));
    }
    // The lesson lights its answer too, but finding it is the exercise.
    if (this.#newHint(state.hint) && state.hint.length && !state.lesson)
      this.#aim?.take(state.hint);
    this.#board.element.classList.toggle("aiming", aiming);
    this.#board.mark("ghost", this.#aim?.holes ?? []);
  }

  turn(quarters = 1) {
    this.#aim?.turn(quarters);
    this.#moved({ aloud: !this.#mouse });
  }

  place() {
    if (this.#aim) command("place", { holes: this.#aim.holes });
  }

  /** Returns whether the key meant something. */
  key({ key, shiftKey, repeat }) {
    if (!this.#aim) return false;
    const way = this.#board.flipped ? -1 : 1;
    const moves = {
      ArrowLeft: () => this.#aim.across(-way),
      ArrowRight: () => this.#aim.across(way),
      ArrowUp: () => this.#aim.along(way),
      ArrowDown: () => this.#aim.along(-way),
      r: () => this.#aim.turn(shiftKey ? -1 : 1),
      " ": () => this.#aim.turn(shiftKey ? -1 : 1),
    };
    if (key === "Enter") {
      if (!repeat) this.place();
    } else if (key in moves) {
      moves[key]();
      this.#moved({ aloud: true });
    } else return false;
    return true;
  }

  #hover({ clientX, clientY }) {
    this.#mouse = { clientX, clientY };
    this.#aim?.point(this.#board.pointedAt(this.#mouse));
    this.#board.mark("ghost", this.#aim?.holes ?? []);
  }

  #click(event) {
    // A Mac's Control-click is a right click, and Safari sends a click as well.
    if (event.ctrlKey) return;
    // The second click of a double click would play the next turn.
    if (!this.#byFinger) return event.detail > 1 || this.place();
    // A tap that leaves the ghost where the last tap put it confirms; any other moves it.
    this.#aim.point(this.#board.pointedAt(event));
    if (this.#aim.holes === this.#tapped) return this.place();
    this.#tapped = this.#aim.holes;
    this.#moved({ aloud: true });
  }

  #wheel(event) {
    if (event.target.closest(".grip")) return;
    event.preventDefault();
    if (!event.deltaY || event.timeStamp - this.#turnedAt < WHEEL_REST_MS) return;
    this.#turnedAt = event.timeStamp;
    this.turn(Math.sign(event.deltaY));
  }

  #moved({ aloud }) {
    if (!this.#aim) return;
    const { holes } = this.#aim;
    this.#board.mark("ghost", holes);
    this.#board.camera.reveal(holes.map(rowOf));
    if (aloud) announce(holes.join(" "));
  }
}
