"""What the loop can run: the game, the lesson or the doctor, one at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from controller.doctor.doctor import Doctor
from controller.doctor.view import DoctorView
from controller.hands.hands import HandsView
from controller.lesson.lesson import Lesson, LessonView
from controller.lights import frames
from controller.lights.scene import Scene, scene
from controller.referee.commands import Command
from controller.referee.table import Setup
from controller.referee.view import Message, View
from hardware import BoardFault, Frame, Scan


@dataclass(frozen=True)
class FromSetup(Command):
    """A command made from the options as they are when its turn comes, so no change is lost."""

    make: Callable[[Setup], Command]


@dataclass(frozen=True)
class StartDoctor(Command):
    pass


@dataclass(frozen=True)
class DoctorChoice(Command):
    choice: str


@dataclass(frozen=True)
class LeaveActivity(Command):
    """End the lesson or the doctor, and go back to the game."""


@dataclass(frozen=True, slots=True)
class State:
    """What the loop publishes. It is always on disk already."""

    view: View
    """What is on show: the game or, during the lesson, the lesson."""
    game: View
    lesson: LessonView | None = None
    doctor: DoctorView | None = None
    hands: HandsView | None = None
    """Only on the simulated board."""
    notices: tuple[Message, ...] = ()


class Interlude(Protocol):
    """An activity during which the game pauses."""

    @property
    def finished(self) -> bool: ...
    def step(self, now: float, scan: Scan | BoardFault, given: Sequence[Command]) -> None: ...
    def deadline(self) -> float | None: ...
    def shown(self, state: State) -> State: ...
    def frame(self, now: float) -> Frame | None:
        """None if the lights follow the published view."""


def reading_of(scan: Scan | BoardFault) -> Scan | Message:
    return scan if isinstance(scan, Scan) else Message("fault.board", {"cause": str(scan)})


class Teaching:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson

    @property
    def finished(self) -> bool:
        return self._lesson.finished

    def step(self, now: float, scan: Scan | BoardFault, given: Sequence[Command]) -> None:
        self._lesson.step(now, reading_of(scan), given)

    def deadline(self) -> float | None:
        return self._lesson.deadline()

    def shown(self, state: State) -> State:
        return replace(state, view=self._lesson.view(), lesson=self._lesson.progress())

    def frame(self, now: float) -> None:
        return None


class Examining:
    def __init__(self, doctor: Doctor) -> None:
        self._doctor = doctor

    @property
    def finished(self) -> bool:
        return self._doctor.finished

    def step(self, now: float, scan: Scan | BoardFault, given: Sequence[Command]) -> None:
        self._doctor.step(now, scan)
        for command in given:
            if isinstance(command, DoctorChoice):
                self._doctor.choose(command.choice, now)

    def deadline(self) -> float | None:
        return self._doctor.deadline()

    def shown(self, state: State) -> State:
        return replace(state, doctor=self._doctor.view())

    def frame(self, now: float) -> Frame:
        return self._doctor.frame(now)


class Lighting:
    """Makes a view's frames, only when they can differ."""

    def __init__(self) -> None:
        self._view: View | None = None
        self._scene: Scene | None = None
        self._stale_at: float | None = None

    def frame(self, view: View, now: float) -> Frame | None:
        """None if the last one still holds."""
        if view is not self._view or self._scene is None:
            self._view, self._scene = view, scene(view)
        elif self._stale_at is None or now < self._stale_at:
            return None
        self._stale_at = frames.next_change(self._scene, now)
        return frames.frame(self._scene, now)
