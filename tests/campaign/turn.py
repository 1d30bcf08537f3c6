"""One tile, from seeing it on the display until the board moves on."""

from controller.referee.commands import Key
from controller.rules import Move, Side, Verdict
from tests.campaign import minds

_PATIENCE_SECONDS = 2.5
_MOST_OKS = 4


class GiveUp(Exception):
    """The lights ask for the impossible and `ok` offers nothing: only undo is left."""


class Turn:
    def __init__(self, players, position, tile):
        self._players = players
        self._table, self._hands, self._dice = players.table, players.hands, players.dice
        self._helping = players.helping
        self.position, self.tile = position, tile
        self.number = len(players.past)
        self.placements = position.placements(tile)
        self.placement = None
        self.late = False
        self.next = None
        """The opponent's turn, if they have started early."""
        self._early = set()
        self._eager = False

    @property
    def placer(self):
        return self.position.turn.other if self.late else self.position.turn

    def decide(self, placement=None):
        """The move is fixed, and told to the harness, before a peg is touched for it."""
        placement = placement or minds.choose(self.position, self.placements, self._dice)
        self.placement = placement
        self.after = self.position.after(self.tile, placement)
        self._players.declare(self.number, Move(self.tile, placement, self.late))

    def play(self):
        """Returns the glance that shows the board to have moved on."""
        slips = self._hands.slips
        self._helping.start_afresh()
        if self.placement is None:
            self.decide()
            self._dither()
        self._build(self.placement)
        if self.position.rows_completed(self.placement) and slips("eager_lift", 0.5):
            self._move_strips_unbidden()
        elif self._players.known_tile(self.number + 1) and slips("early_start", 0.25):
            self._start_early()
        elif slips("quick_ok", 0.1):
            self._ok_unless_offered()
        self._hands.pause(0.9, 1.8)
        return self._see_it_through()

    @property
    def _new_pegs(self):
        return frozenset(self._table.pegs - self.position.pegs - self._early)

    def _build(self, tile):
        """Wrong pegs usually come out first, since they are the ones that go in elsewhere."""
        changes = sorted((self._new_pegs - tile) | (tile - self._table.pegs))
        self._dice.shuffle(changes)
        if tile != self.placement or self._dice.random() < 0.8:
            changes.sort(key=lambda hole: hole in tile)
        while changes:
            # The model's main assumption: a legal tile that is not meant is soon taken apart.
            if unmeant := self._unmeant_tile():
                changes.sort(key=lambda hole: hole not in unmeant)
            slow = not unmeant and self._dice.random() < 0.2
            self._hands.pause(*((0.9, 3) if slow else (0.15, 0.85)))
            hole = changes.pop(0)
            self._hands.set_peg(hole, present=hole in tile)

    def _unmeant_tile(self):
        new = self._new_pegs
        if len(new) < self.tile.size or self.placer in self._players.confirm:
            return None
        return next((p for p in self.placements if p <= new and p != self.placement), None)

    def _dither(self):
        hands, dice, position = self._hands, self._dice, self.position
        if position.rules.time_limit and hands.slips("dawdle", 0.08):
            hands.pause(position.rules.time_limit - 5, position.rules.time_limit)
        if position.pegs and hands.slips("strip_lifted_for_a_look", 0.015):
            row = dice.choice(sorted(position.pegs)).row
            hands.lift_and_put_back(row, end_for_end=hands.slips("end_for_end", 0.3))
            hands.pause(1, 2)
            while self._helping.follow(self._helping.study(self._helping.glance())):
                pass
        if hands.slips("tried_holes", 0.1):
            other = sorted(dice.choice(self.placements))
            self._build(frozenset(dice.sample(other, dice.randint(1, len(other) - 1))))
        if hands.slips("changed_mind", 0.06):
            others = [other for other in self.placements if other != self.placement]
            self._build(minds.choose(position, others or self.placements, dice))
        elif hands.slips("botched_tile", 0.05):
            self._botch(minds.botched(self.placement, dice))
        elif dice.random() < 0.03 and (losing := minds.losing_placements(position, self.tile)):
            self._players.tally["tile_in_the_red"] += 1
            in_the_red = dice.choice(losing)
            self._botch(in_the_red)
            if dice.random() < 0.2:
                self.decide(in_the_red)
        elif hands.slips("impatient_ok", 0.02):
            self._build(frozenset(sorted(self.placement)[1:]))
            self._ok_unless_offered(presses=2)

    def _botch(self, pegs):
        """An illegal tile is left until the lights object. Their remedy may be taken up."""
        self._build(pegs := frozenset(self._hands.on_board(pegs) - self.position.pegs))
        if pegs in self.placements:
            return
        self._hands.pause(1.1, 3)
        lights = self._helping.study(self._helping.glance())
        remedy = pegs - lights.take_out | lights.put_in
        if remedy in self.placements and self._hands.slips("remedy_taken", 0.5):
            self.decide(remedy)

    def _ok_unless_offered(self, presses=1):
        """Nobody presses `ok` blindly at a tile that is lit white."""
        glance = self._helping.glance()
        if not self._moved_on(glance) and not self._helping.study(glance).offered:
            for _ in range(presses):
                self._hands.press(self.placer, Key.OK)

    def _move_strips_unbidden(self):
        if self.after.result and self.after.result.winner is not self.position.turn:
            return
        hands, self._eager = self._hands, True
        for row in self.position.rows_completed(self.placement):
            hands.pause(0, self._dice.choice([0.1, 1.2, 1.2]))
            hands.lift(row)
        if hands.slips("eager_slide", 0.5):
            for rows, by in minds.slides(self.position, self.placement, self.after):
                hands.pause(0.2, 1.2)
                hands.slide(rows, by)
            if self._table.pegs == self.after.pegs and self._dice.random() < 0.3:
                self._start_early()

    def _start_early(self):
        """The opponent knows their tile, and puts in those of its pegs that are in their camp."""
        after, tile = self.after, self._players.known_tile(self.number + 1)
        if not tile or self._table.pegs != after.pegs or not after.placements(tile):
            return
        self.next = Turn(self._players, after, tile)
        self.next.number += 1
        self.next.decide()
        at_home = [h for h in sorted(self.next.placement) if after.camp_of(h.row) is after.turn]
        self._early = set(self._dice.sample(at_home, self._dice.randint(1, len(at_home))))
        self._hands.set_pegs((), self._early)

    def _moved_on(self, glance):
        mover = self.position.turn
        if glance.ordering or glance.shows("arranging") or glance.holes("gold"):
            return True
        return glance.displays[mover] is None or glance.tile(mover) not in (None, self.tile)

    def _see_it_through(self):
        table, hands, helping = self._table, self._hands, self._helping
        oks, since = 0, table.now
        while not self._moved_on(glance := helping.glance()):
            if self._act_on(glance, helping.study(glance), waited=table.now - since):
                since = table.now
            elif table.now - since > _PATIENCE_SECONDS:
                oks += 1
                if oks % _MOST_OKS == 0:
                    self._try_something_else(glance)
                else:
                    self._ok_unless_offered()
                since = table.now
            hands.pause(0.3, 1.1)
        return glance

    def _act_on(self, glance, lights, waited):
        """False if there is nothing to do but wait."""
        table, hands = self._table, self._hands
        built = self._new_pegs == self.placement
        unlit = self.placement - glance.holes("tile")
        if not self.late and all(glance.tile(side) is self.tile for side in Side):
            self._take_over()
        elif self._early and (waited > 1.5 or lights.offered or (unlit and not self._eager)):
            self._withdraw_early_pegs()
        elif lights.offered:
            if built or self._eager:
                return self._answer_offer(lights)
            self._build(self.placement)
        elif lights.doubted:
            self._helping.answer_doubts(self.placer, lights.doubted, self.position.pegs)
        elif glance.displays[self.placer] in ("ok", "ok-loses") and (built or self._eager):
            hands.press(self.placer, Key.OK)
        elif self._eager and waited < 1.5:
            return False
        elif not self.position.pegs <= table.pegs and self._helping.follow(lights):
            self._eager = False
        elif not built and (not self._eager or waited > _PATIENCE_SECONDS):
            self._eager = False
            self._build(self.placement)
        else:
            return False
        return True

    def _withdraw_early_pegs(self):
        """They go back in if the board turns out to have moved on meanwhile."""
        early, self._early = self._early & self._table.pegs, set()
        self._hands.set_pegs(early, ())
        if early and self._moved_on(self._helping.glance()):
            self._hands.set_pegs((), early)

    def _take_over(self):
        """Both displays show the tile: time is up, and the opponent places it."""
        self._players.tally["late"] += 1
        self._withdraw_early_pegs()
        self.late, self.next = True, None
        keeps = self.position.judge(self.tile, self.placement) is Verdict.LEGAL
        keeps = keeps and (self._eager or self._dice.random() < 0.5)
        self.decide(self.placement if keeps else self._dice.choice(self.placements))

    def _answer_offer(self, lights):
        """Step through the offers, once round, for the tile that is meant."""
        seen = []
        while lights.offered and lights not in seen:
            if lights.offered <= self.placement <= lights.offered | lights.doubted:
                self._players.tally["offer_taken"] += 1
                self._hands.press(self.placer, Key.OK, held=bool(lights.doubted))
                return True
            seen.append(lights)
            self._hands.press(self.placer, Key.NEXT)
            lights = self._helping.study(self._helping.glance())
        if lights.offered:
            self._hands.press(self.placer, Key.UNDO)
        return False

    def _try_something_else(self, glance):
        lit_for_nothing = (glance.holes("tile") | glance.holes("amber")) - self._table.pegs
        if lit_for_nothing or len(self.placements) == 1:
            raise GiveUp
        self._players.tally["played_elsewhere"] += 1
        self.next, self._eager = None, False
        self.decide(self._dice.choice(self.placements))
