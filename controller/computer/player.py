"""Answer a question at its level."""

from controller.computer import baseline
from controller.computer.question import Answer, Question

LEVELS = range(1, 6)


def answer(question: Question) -> Answer:
    return baseline.answer(question)
