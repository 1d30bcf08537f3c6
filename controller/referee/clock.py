"""One turn's blitz clock."""

from dataclasses import dataclass

from controller.referee.timings import Timings, later, soonest


@dataclass(frozen=True, slots=True)
class ClockView:
    limit: int
    """Seconds for a turn."""
    ends_at: float | None
    """None while it stands still."""
    left: float
    """Seconds left when it last started or stopped."""


class Clock:
    def __init__(self, limit: int, timings: Timings) -> None:
        self._limit = limit
        self._timings = timings
        self._left = float(limit)
        self._ends_at: float | None = None
        self._patience = timings.old_peg
        self._patient_until: float | None = None

    def stop(self, now: float) -> None:
        self._stop_waiting(now)
        self._stand_still(now)

    def run(self, now: float, *, asking_for_a_peg: bool) -> None:
        self._stop_waiting(now)
        if asking_for_a_peg and self._patience > 0:
            self._patient_until = later(now, self._patience)
            self._stand_still(now)
        elif self._ends_at is None:
            self._ends_at = later(now, self._left)

    def _stand_still(self, now: float) -> None:
        if self._ends_at is not None:
            self._left, self._ends_at = later(self._ends_at, -now), None

    def _stop_waiting(self, now: float) -> None:
        if self._patient_until is not None:
            self._patience, self._patient_until = later(self._patient_until, -now), None

    def ran_out(self, now: float) -> bool:
        """Only after the debounce time is it known whether a peg went in before the limit."""
        return self._over_by(self._timings.debounce, now)

    def grace_ran_out(self, now: float) -> bool:
        return self._over_by(self._timings.grace, now)

    def _over_by(self, seconds: float, now: float) -> bool:
        return self._ends_at is not None and later(self._ends_at, seconds) <= now

    def deadline(self, now: float) -> float | None:
        if self._ends_at is None:
            return self._patient_until
        overs = (self._timings.debounce, self._timings.grace)
        return soonest(now, (later(self._ends_at, seconds) for seconds in overs))

    def view(self) -> ClockView:
        return ClockView(self._limit, self._ends_at, max(self._left, 0))
