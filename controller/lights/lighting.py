"""A view's frames, made only when they can differ."""

from controller.lights import frames
from controller.lights.scene import Scene, scene
from controller.referee.view import View
from hardware import Frame


class Lighting:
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
