"""What goes wrong by itself, at random moments, whatever the players are doing."""

from controller.formats.events import Happening
from controller.rules import Hole
from controller.rules.places import COLUMNS

MEAN_SECONDS = {
    "knock": 150,
    "dead_switch": 900,
    "stuck_switch": 900,
    "chattering_switch": 900,
    "pulled_cable": 600,
    "restart": 400,
}
"""Between two mishaps of each kind. A move takes about ten seconds."""


class Mishaps:
    def __init__(self, table, dice, tally):
        self._table = table
        self._dice = dice
        self._tally = tally
        self._outages = 0
        self.stuck = set()
        for kind in MEAN_SECONDS:
            self._plan(kind)

    def _plan(self, kind):
        def strike():
            self._tally[kind] += 1
            getattr(self, f"_{kind}")()
            self._plan(kind)

        self._table.after(self._dice.expovariate(1 / MEAN_SECONDS[kind]), strike)

    def _knock(self):
        table, dice = self._table, self._dice
        share = dice.choice([0.05, 0.3, 0.8, 1])
        shaken = [hole for hole in sorted(table.pegs) if dice.random() < share]
        if shaken and dice.random() < 0.3:
            self._tally["dropped_peg"] += 1
            table.pegs.discard(dice.choice(shaken))
        table.unseat(shaken[::2], dice.uniform(0.01, 0.5))
        table.unseat(shaken[1::2], dice.uniform(0.01, 0.5))

    def _failing_switch(self):
        """Where it matters: among the pegs, or just beyond them."""
        table, dice = self._table, self._dice
        rows = [hole.row for hole in table.pegs] or [table.rows // 2]
        while True:
            row = dice.randint(max(min(rows) - 2, 1), min(max(rows) + 2, table.rows))
            hole = Hole(row, dice.randrange(COLUMNS))
            if hole not in table.forced:
                return hole

    def _dead_switch(self):
        self._jam(self._failing_switch(), closed=False)

    def _stuck_switch(self):
        hole = self._failing_switch()
        self.stuck.add(hole)
        self._jam(hole, closed=True)

    def _jam(self, hole, closed):
        self._table.forced[hole] = closed
        self._table.sense()
        if self._dice.random() < 0.5:
            self._table.after(self._dice.expovariate(1 / 120), lambda: self._heal(hole))

    def _heal(self, hole):
        del self._table.forced[hole]
        self._table.sense()
        self.stuck.discard(hole)

    def _chattering_switch(self):
        table, dice, hole = self._table, self._dice, self._failing_switch()
        until, slowest = table.now + dice.uniform(2, 40), dice.choice([0.3, 0.6, 0.95])

        def flip():
            if table.now > until:
                self._heal(hole)
                return
            table.forced[hole] = not table.forced.get(hole, hole in table.pegs)
            table.sense()
            table.after(dice.uniform(0.04, slowest), flip)

        flip()

    def _pulled_cable(self):
        self._outage(self._dice.choice([0.1, 2, 15]) * self._dice.uniform(0.5, 1.5))

    def _restart(self):
        """At once, or after a power cut through which hands may go on."""
        if self._dice.random() < 0.5:
            self._table.happen(Happening.RESTART)
            return
        seconds = self._dice.uniform(1, 20)
        self._table.after(seconds, lambda: self._table.happen(Happening.RESTART))
        self._outage(seconds)

    def _outage(self, seconds):
        def end():
            self._outages -= 1
            if not self._outages:
                self._table.happen(Happening.PLUG)

        self._outages += 1
        self._table.happen(Happening.UNPLUG)
        self._table.after(seconds, end)
