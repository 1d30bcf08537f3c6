"""From a referee's parts to its View."""

from dataclasses import replace

from controller.referee.peg_history import PegHistory
from controller.referee.phases import Phase
from controller.referee.placing import Turn
from controller.referee.referee import Referee
from controller.referee.timings import later
from controller.referee.view import View
from controller.rules import Ending, Game, Position
from controller.rules.places import NO_HOLES


class Reporter:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._history = PegHistory()

    def view(self) -> View:
        referee, on = self._referee, self._referee.proceedings
        table, game = referee.table, referee.table.game
        setup = table.setup
        view = View(
            phase=referee.phase,
            setup=setup,
            equipment=referee.equipment,
            number=table.number,
            revision=table.revision,
            position=game.position if game else Position.start(setup.rules, first=setup.first),
            panels={
                side: panel.view(table, ordering=on.orders_with_buttons(side))
                for side, panel in on.panels.items()
            },
            closed=on.sight.closed,
            broken=table.broken,
            chattering=referee.switches.chattering,
            fault=referee.fault,
            cue=on.cue,
            idle=referee.idle,
        )
        if game:
            view = self._with_game(view, game)
        if game and on.turn and referee.phase is Phase.PLACING:
            view = self._with_turn(view, game, on.turn)
        return view

    def _with_game(self, view: View, game: Game) -> View:
        on, result = self._referee.proceedings, game.result
        arrangement = on.arrangement if view.phase is Phase.ARRANGING else None
        clock = on.turn.clock if on.turn else None
        self._history.follow(game)
        return replace(
            view,
            names=game.names,
            moves=game.moves,
            result=result,
            peg_tiles=self._history.tiles,
            last_move=self._history.last_move,
            unfit=game.tile if result and result.ending is Ending.NO_ROOM else None,
            extra=on.sight.extra(game.position.pegs),
            missing=on.sight.missing(game.position.pegs),
            put_away=on.put_away,
            step=arrangement.step if arrangement else None,
            gaps=on.gaps,
            computer_tile=arrangement.computer_tile if arrangement else NO_HOLES,
            clock=clock.view() if clock else None,
        )

    def _with_turn(self, view: View, game: Game, turn: Turn) -> View:
        referee, since = self._referee, self._referee.switches.last_change
        settling = None
        if since is not None and turn.playable and not turn.needs_ok:
            settling = since, later(since, referee.timings.settle)
        return replace(
            view,
            tile=game.tile,
            placer=turn.placer,
            placements=game.placements,
            step=turn.step,
            building=turn.ruling.new,
            settling=settling,
            needs_ok=turn.needs_ok,
            ok_loses=turn.needs_ok and turn.ruling.loses,
            verdict=turn.ruling.verdict,
            hint=turn.hint or NO_HOLES,
            hint_wanted=turn.hint_wanted,
        )
