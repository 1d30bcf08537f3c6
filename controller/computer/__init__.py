"""The computer opponent. It is told only what a person at its seat can see."""

from controller.computer.player import answer
from controller.computer.question import Answer, Question

__all__ = ["Answer", "Question", "answer"]
