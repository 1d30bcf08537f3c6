"""The phases of a game: one table of transitions, whose guards only look at the referee's parts."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from transitions import Machine


class Phase(StrEnum):
    READY = "ready"
    ARRANGING = "arranging"
    ORDERING = "ordering"
    PLACING = "placing"
    PAUSED = "paused"
    OVER = "over"


class Event(StrEnum):
    RESTORE = "restore"
    """The service has started, with a stored game."""
    SET_UP = "set_up"
    """A new or loaded game, an undo, or pegs that were used for something else."""
    ARRANGED = "arranged"
    ORDERED = "ordered"
    MOVE = "move"
    RESIGN = "resign"
    ABANDON = "abandon"
    PAUSE = "pause"
    RESUME = "resume"


class Facts(Protocol):
    def game_over(self) -> bool: ...
    def board_unarranged(self) -> bool: ...
    def order_awaited(self) -> bool: ...


class Transition(NamedTuple):
    event: Event
    sources: tuple[Phase, ...]
    target: Phase
    guard: str | None = None
    """A method of `Facts`. Of an event's transitions, the first whose guard holds is taken."""


READY, ARRANGING, ORDERING, PLACING, PAUSED, OVER = Phase
PLAYING = (ARRANGING, ORDERING, PLACING)
IN_A_GAME = (*PLAYING, PAUSED)

TRANSITIONS = (
    Transition(Event.SET_UP, tuple(Phase), OVER, "game_over"),
    Transition(Event.SET_UP, tuple(Phase), ARRANGING),
    Transition(Event.ARRANGED, (ARRANGING,), ORDERING, "order_awaited"),
    Transition(Event.ARRANGED, (ARRANGING,), PLACING),
    Transition(Event.ORDERED, (ARRANGING, ORDERING, PAUSED), OVER, "game_over"),
    Transition(Event.ORDERED, (ORDERING,), PLACING),
    Transition(Event.MOVE, (PLACING,), OVER, "game_over"),
    Transition(Event.MOVE, (PLACING,), ARRANGING),
    Transition(Event.RESIGN, IN_A_GAME, OVER),
    Transition(Event.ABANDON, (*IN_A_GAME, OVER), READY),
    Transition(Event.PAUSE, PLAYING, PAUSED),
    Transition(Event.RESUME, (PAUSED,), ARRANGING, "board_unarranged"),
    Transition(Event.RESUME, (PAUSED,), ORDERING, "order_awaited"),
    Transition(Event.RESUME, (PAUSED,), PLACING),
    # A restored game is paused until the board has answered.
    Transition(Event.RESTORE, (READY,), OVER, "game_over"),
    Transition(Event.RESTORE, (READY,), PAUSED),
)


def machine_options(guard: Callable[[str], object]) -> dict[str, Any]:
    """The arguments of the machine, and of the one that draws the diagram in the docs."""
    return {
        "states": Phase,
        "initial": READY,
        "auto_transitions": False,
        "transitions": [
            {
                "trigger": row.event.value,
                "source": list(row.sources),
                "dest": row.target,
                "conditions": [guard(row.guard)] if row.guard else [],
            }
            for row in TRANSITIONS
        ],
    }


class Phases:
    """The only way that a phase changes."""

    def __init__(self, facts: Facts, on_enter: Callable[[], None]) -> None:
        self._machine: Any = Machine(
            **machine_options(lambda name: getattr(facts, name)),
            after_state_change=on_enter,
        )

    @property
    def phase(self) -> Phase:
        phase: Phase = self._machine.state
        return phase

    def fire(self, event: Event) -> None:
        self._machine.trigger(event.value)
