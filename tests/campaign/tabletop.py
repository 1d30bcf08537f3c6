"""The physical table: where the pegs really are, and what the switches make of them."""

import heapq
import itertools
from collections import Counter

from controller.formats.events import Change
from controller.formats.trace import Timed


class Tabletop:
    """All that passes between it and the service is events one way and frames the other."""

    def __init__(self, simulation, rows, watch):
        self._simulation = simulation
        self._watch = watch
        self.rows = rows
        self.now = 0.0
        self.pegs = set()
        self.forced = {}
        """What each faulty switch reads, whatever is above it."""
        self.events = []
        self._unseated = Counter()
        self._passing = Counter()
        self._closed = frozenset()
        self._agenda = []
        self._serial = itertools.count()

    def frame(self):
        return self._simulation.frame()

    def after(self, seconds, action):
        heapq.heappush(self._agenda, (round(self.now + seconds, 3), next(self._serial), action))

    def wait(self, seconds):
        until = round(self.now + seconds, 3)
        while self._agenda and self._agenda[0][0] <= until:
            at, _, action = heapq.heappop(self._agenda)
            self._run_to(at)
            action()
        self._run_to(until)

    def _run_to(self, time):
        self.now = time
        self._simulation.run_to(time)
        self._watch()

    def happen(self, event):
        self.events.append(Timed(self.now, event))
        self._simulation.happen(event)
        self._watch()

    def sense(self):
        closed = self.pegs.difference(self._unseated).union(self._passing)
        for hole, reads_closed in self.forced.items():
            (closed.add if reads_closed else closed.discard)(hole)
        before, self._closed = self._closed, frozenset(closed)
        if before != closed:
            self.happen(Change(self._closed - before, before - closed))

    def unseat(self, holes, seconds):
        """These pegs are too far from their switches for a moment."""
        self._for_a_while(self._unseated, holes, seconds)

    def pass_over(self, holes, seconds):
        """Magnets on their way elsewhere close these switches for a moment."""
        self._for_a_while(self._passing, holes, seconds)

    def _for_a_while(self, counts, holes, seconds):
        added = Counter(holes)

        def end():
            counts.__isub__(added)
            self.sense()

        counts.update(added)
        self.after(seconds, end)
        self.sense()

    def strip(self, *rows):
        return {hole for hole in self.pegs if hole.row in rows}
