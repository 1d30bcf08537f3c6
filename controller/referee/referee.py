"""The referee: it feeds its parts, and fires the machine's events on what they say."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from controller.referee import commands
from controller.referee.arranging import Arrangement
from controller.referee.buttons import Buttons
from controller.referee.commands import Command
from controller.referee.offers import Offer, offer_marks
from controller.referee.panel import Panel
from controller.referee.phases import Event, Phase, Phases
from controller.referee.placing import Turn
from controller.referee.sensing import Sight, Switches
from controller.referee.table import Equipment, Setup, Table
from controller.referee.timings import Timings, later, soonest
from controller.referee.view import Cue, Message, Sound
from controller.rules import Game, Holes, Position, Side
from controller.rules.places import NO_HOLES
from hardware import Scan


class Referee:
    """Time is an argument. Before telling it anything, `advance` it through all that is `due`."""

    def __init__(
        self, table: Table, timings: Timings, equipment: Equipment, new_seed: Callable[[], int]
    ) -> None:
        self.table = table
        self.timings = timings
        self.equipment = equipment
        self._new_seed = new_seed
        self.switches = Switches(timings)
        self._buttons = Buttons(timings)
        self.panels = {side: Panel(side, timings, equipment) for side in Side}
        self.arrangement: Arrangement | None = None
        self.turn: Turn | None = None
        self.sight = Sight()
        self.fault: Message | None = Message("fault.waiting")
        self.cue: Cue | None = None
        self.gaps: frozenset[int] = frozenset()
        self.lesson_wanted = False
        self.now = 0.0
        self._gaps_until: float | None = None
        self._idle_at: float | None = None
        self._phases = Phases(self, self._enter)
        if table.game:
            self._phases.fire(Event.RESTORE)

    @property
    def phase(self) -> Phase:
        return self._phases.phase

    # What the loop calls.

    def sense(self, reading: Scan | Message, now: float) -> None:
        """A scan, or why there is none: the switches are then unknown, never empty."""
        if isinstance(reading, Message):
            self.fault = reading
            self.switches.lose_sight()
            self._buttons.lose_sight()
        else:
            if self.fault:
                self.fault, self._idle_at = None, later(now, self.timings.idle)
            self.switches.see(reading.rows, now)
            self._buttons.see(reading.buttons, now)
        self.advance(now)

    def advance(self, now: float) -> None:
        self.now = now
        self.switches.advance(now)
        if mended := self.switches.mended():
            self.table = self.table.clearing(mended)
        for panel in self.panels.values():
            panel.advance(now)
        if self._gaps_until is not None and self._gaps_until <= now:
            self.gaps, self._gaps_until = frozenset(), None
        self._review()
        for press in self._buttons.presses(now, self.table.revision):
            self.obey(press, now)

    def obey(self, command: Command, now: float) -> None:
        """A command that is stale, or makes no sense in this phase, changes nothing."""
        self.now, self._idle_at = now, later(now, self.timings.idle)
        if not self.is_stale(command):
            self._do(command)
            self._review()

    def is_stale(self, command: Command) -> bool:
        return command.revision not in (None, self.table.revision)

    def deadline(self) -> float | None:
        """The next moment at which something may happen by itself."""
        clock = self.turn.clock if self.turn else None
        parts = (self.switches, self._buttons, *self.panels.values(), clock)
        moments = (part.deadline(self.now) for part in parts if part)
        return soonest(self.now, (*moments, self._gaps_until, self._idle_at))

    def due(self, now: float) -> Iterator[float]:
        """The deadlines up to `now`; `advance` to each before asking for the next."""
        while (deadline := self.deadline()) is not None and deadline <= now:
            yield deadline

    @property
    def idle(self) -> bool:
        return self._idle_at is not None and self._idle_at <= self.now

    @property
    def at_rest(self) -> bool:
        """A referee built from the table now would go on in the same way."""
        panels = all(panel.at_rest for panel in self.panels.values())
        return not self.fault and self.switches.at_rest and self._buttons.at_rest and panels

    # The machine's guards.

    def game_over(self) -> bool:
        return bool(self.table.game and self.table.game.result)

    def board_unarranged(self) -> bool:
        return not self.table.arranged

    def order_awaited(self) -> bool:
        return bool(self.table.game and self.table.game.awaited_orders)

    def _enter(self) -> None:
        if self.phase in (Phase.ORDERING, Phase.PLACING):
            self.table, self.arrangement = replace(self.table, arranged=True), None
        if self.phase is Phase.ARRANGING and not self.arrangement:
            self.arrangement = Arrangement(self.table, self.sight, after_a_move=False)
        if self.phase is Phase.PLACING:
            self.turn = self.turn or Turn(self.table, self.timings)
            self._offer_unasked()
        if self.phase is Phase.PAUSED:
            self._close_offers()
            if self.turn:
                self.turn.pause(self.now)

    # Watching the board.

    @property
    def put_away(self) -> bool:
        """The board has settled empty under a game that has pegs."""
        return self.sight.settled and self._swept_clean and self.phase is not Phase.OVER

    @property
    def _swept_clean(self) -> bool:
        if not self.table.game or self.sight.closed or (self.turn and self.turn.playable):
            return False
        to_come = self.arrangement.computer_tile if self.arrangement else NO_HOLES
        return bool(self.sight.missing(self.table.game.position.pegs - to_come))

    def _review(self) -> None:
        """Look at the board again, until nothing more follows from it."""
        while True:
            phase, table = self.phase, self.table
            self._look()
            self._follow_the_board()
            if self.phase is phase and self.table is table:
                return

    def _look(self) -> None:
        game, before = self.table.game, self.sight
        self.switches.distrust(self.table.broken)
        self.sight = self.switches.sight(game.rules.rows if game else self.equipment.rows, self.now)
        if self.phase is Phase.ARRANGING and self.arrangement:
            self.arrangement.observe(self.sight)
        if self.phase is Phase.PLACING and self.turn and not self.fault:
            self.turn.observe(self.table, self.sight)
        if (before.closed, before.ignored) != (self.sight.closed, self.sight.ignored):
            self._idle_at = later(self.now, self.timings.idle)
            for panel in self.panels.values():
                panel.close()
            self._offer_unasked()

    def _follow_the_board(self) -> None:
        halted = self.fault or self.table.paused
        if halted and self._phases.allows(Event.PAUSE):
            self._phases.fire(Event.PAUSE)
        elif halted:
            return
        elif self.phase is Phase.PAUSED:
            self._phases.fire(Event.RESUME)
        elif self.phase is Phase.ARRANGING and self.sight.settled:
            self._end_arranging()
        elif self.phase is Phase.PLACING and self.turn:
            self._watch_turn(self.turn)
        elif not self.equipment.buttons and self.sight.settled and not self.sight.closed:
            self._start_without_buttons()

    def _watch_turn(self, turn: Turn) -> None:
        turn.run_clock(self.now, put_away=self.put_away)
        if turn.too_late(self.now, self.panels[turn.placer].offer):
            self.table = replace(self.table, late=True)
            turn.hand_over(self.table)
            self._close_offers()
            self._offer_unasked()
            self._sound(Sound.LATE)
        elif placement := turn.accepted:
            self._play(placement)
        elif turn.newly_refused():
            self._sound(Sound.REFUSED)

    def _end_arranging(self) -> bool:
        if not (self.arrangement and self.arrangement.done(self.sight)):
            return False
        if self.arrangement.gaps:
            self.gaps = self.arrangement.gaps
            self._gaps_until = later(self.now, self.timings.refill)
        self._phases.fire(Event.ARRANGED)
        return True

    def _start_without_buttons(self) -> None:
        if self.table.number == 0:
            self._start(self.table.setup)
        elif self.table.game and self.table.game.moves:
            self._do(commands.Rematch())

    def _offer_unasked(self) -> None:
        if self.phase is Phase.PLACING and self.turn and (offer := self.turn.unasked_offer()):
            self.panels[self.turn.placer].offer = offer

    def _close_offers(self) -> None:
        for panel in self.panels.values():
            panel.offer = None

    # Changing the game.

    def _change(self, table: Table, event: Event) -> None:
        self.table, self.turn, self.arrangement = table, None, None
        self.gaps = frozenset()
        for panel in self.panels.values():
            panel.close()
            panel.forget_order()
        if event is Event.MOVE:
            self.arrangement = Arrangement(table, self.sight, after_a_move=True)
        self._phases.fire(event)

    def _start(self, setup: Setup, first: Side | None = None) -> None:
        start = Position.start(setup.rules, first=first or setup.first)
        self.table = replace(self.table, setup=setup)
        self._load(replace(Game.new(start, seed=self._new_seed()), names=setup.names))

    def _load(self, game: Game) -> None:
        if game.deal.seed is None:
            game = replace(game, deal=replace(game.deal, seed=self._new_seed()))
        self._change(self.table.starting(game), Event.SET_UP)

    def _play(self, placement: Holes, marks: Holes = NO_HOLES) -> None:
        assert self.table.game is not None
        game = self.table.game.play(placement, late=self.table.late)
        removes = len(game.position.pegs) < len(self.table.game.position.pegs)
        self._change(self.table.having(game).marking(marks, len(game.moves)), Event.MOVE)
        self._sound(Sound.WON if game.result else Sound.REMOVED if removes else Sound.ACCEPTED)

    def _sound(self, sound: Sound) -> None:
        self.cue = Cue(sound, self.now)

    # Commands.

    def _do(self, command: Command) -> None:
        table, game, allows = self.table, self.table.game, self._phases.allows
        turn = self.turn if self.phase is Phase.PLACING else None
        match command:
            case commands.Press(side):
                ordering = self.orders_with_buttons(side)
                if answer := self.panels[side].press(command, table, self.now, ordering=ordering):
                    self._do(answer)
            case commands.Ok(side, held):
                self._ok(side, held)
            case commands.TakeOffer(None, marks) if game:
                self.table = table.marking(marks, len(game.moves))
                self._go_on_at_once()
            case commands.TakeOffer(placement, marks) if placement and turn:
                self._play(placement, marks)
                self._go_on_at_once()
            case commands.Configure(setup):
                self.table = replace(table, setup=setup)
            case commands.Start(setup):
                self._start(setup or table.setup)
            case commands.Rematch() if game and game.result:
                self._start(table.setup, first=game.start.turn.other)
            case commands.Load(loaded):
                self._load(loaded)
            case commands.Abandon() if allows(Event.ABANDON):
                self._change(table.having(None), Event.ABANDON)
            case commands.Undo() if game and (game.moves or game.resigned):
                self._change(table.undone(), Event.SET_UP)
                self._sound(Sound.UNDONE)
            case commands.Undo() if turn and turn.ruling.verdict:
                # Before the first move, this is the way to mark several stuck switches.
                self._do(commands.Recheck())
            case commands.Recheck() if game and not game.result:
                self._change(replace(table, arranged=False), Event.SET_UP)
            case commands.Pause() | commands.Resume() if allows(Event.RESIGN):
                self.table = replace(table, paused=isinstance(command, commands.Pause))
            case commands.Resign(side) if game and allows(Event.RESIGN):
                self._change(table.having(game.resign(side)), Event.RESIGN)
                self._sound(Sound.WON)
            case commands.Order(side, tiles) if game and allows(Event.ORDERED):
                if side in game.awaited_orders and sorted(tiles) == sorted(game.hand(side)):
                    self._order(game.order(side, tiles), side)
            case commands.MarkBroken(holes) if not self.put_away:
                self.table = table.marking(holes)
            case commands.ClearBroken(holes):
                self.table = table.clearing(holes)
            case commands.AskHint(side) if turn and side is turn.placer and self.equipment.hints:
                turn.hint_wanted = not turn.hint and not turn.by_computer
            case commands.ShowHint(placement) if turn and game and placement in game.placements:
                if turn.hint_wanted:
                    turn.hint, turn.hint_wanted = placement, False
            case commands.ComputerPlays(placement) if turn and game and turn.by_computer:
                if placement in game.placements:
                    self._play(placement)
            case commands.Knock(side, ticket):
                self.panels[side].knock(ticket, self.now)
            case commands.StartLesson():
                self.lesson_wanted = True

    def orders_with_buttons(self, side: Side) -> bool:
        game = self.table.game
        awaited = self.phase is Phase.ORDERING and game and side in game.awaited_orders
        return bool(awaited) and not self.put_away

    def _order(self, game: Game, side: Side) -> None:
        self.table = replace(self.table, game=game)
        self.panels[side].forget_order()
        if game.result:
            self._change(self.table.having(game), Event.ORDERED)
            self._sound(Sound.WON)
        elif not game.awaited_orders:
            self._phases.fire(Event.ORDERED)

    def _ok(self, side: Side, held: bool) -> None:
        if held and self.put_away:
            self._start(self.table.setup)
            return
        match self.phase:
            case Phase.READY:
                self._start(self.table.setup)
            case Phase.OVER if held:
                self._do(commands.Rematch())
            case Phase.PAUSED:
                self._do(commands.Resume())
            case Phase.ARRANGING if self.arrangement:
                if not self._end_arranging() and not self._swept_clean:
                    wanted, sight = self.arrangement.wanted, self.sight
                    self._offer(side, offer_marks(sight.extra(wanted) | sight.missing(wanted)))
            case Phase.PLACING if self.turn and not self.turn.by_computer:
                if side is self.turn.placer and (placement := self.turn.playable):
                    self._play(placement)
                    self._go_on_at_once()
                else:
                    self._offer(side, self.turn.offer(side))

    def _offer(self, side: Side, offer: Offer | None) -> None:
        if offer:
            self._close_offers()
            self.panels[side].offer = offer

    def _go_on_at_once(self) -> None:
        """Whoever pressed `ok` has finished with the pegs, so there is no need to settle."""
        self._look()
        if self.phase is Phase.ARRANGING:
            self._end_arranging()
