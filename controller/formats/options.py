"""The words for rules, sides, tiles and holes: the same in files, on the page and as flags."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from controller.formats.text import quoted, unknown, words
from controller.rules import Hole, Holes, Rules, Side, Tile, Variant
from controller.rules.options import LEVELS
from controller.rules.places import MOST_ROWS

_FRENCH = {
    "facile": "easy",
    "normale": "normal",
    "difficile": "hard",
    "sud": "south",
    "nord": "north",
    "pentominos": "pentominoes",
    "programmation": "programming",
    "oui": "yes",
    "non": "no",
    "aucune": "none",
    "sac": "bag",
    "hasard": "random",
}


def choice(what: str, text: str, known: Collection[str]) -> str:
    word = " ".join(words(text))
    word = _FRENCH.get(word, word)
    if word not in known:
        raise unknown(what, word, [*map(str, known)])
    return word


def parse_number(text: str) -> int:
    word = " ".join(words(text))
    if not re.fullmatch(r"[+-]?[0-9]{1,40}", word):
        raise ValueError(f"{quoted(word)} is not a whole number")
    return int(word)


def parse_yes(text: str) -> bool:
    return choice("answer", text, ("yes", "no")) == "yes"


def parse_side(text: str) -> Side:
    return Side(choice("side", text, tuple(Side)))


def parse_tile(word: str, rules: Rules) -> Tile:
    name = word.upper()
    if name not in Tile.__members__:
        raise ValueError(f"{quoted(word)} is not a tile: use {' '.join(rules.tiles)}")
    if Tile[name] not in rules.tiles:
        raise ValueError(f"{name} is a pentomino: add 'variants: pentominoes'")
    return Tile[name]


def parse_tiles(text: str, rules: Rules) -> tuple[Tile, ...]:
    return tuple(parse_tile(word, rules) for word in words(text))


def parse_holes(text: str, rows: int = MOST_ROWS) -> Holes:
    found: set[Hole] = set()
    for word in words(text):
        hole = Hole.parse(word, rows)
        if hole in found:
            raise ValueError(f"{hole} is named twice: keep one")
        found.add(hole)
    return frozenset(found)


def _levels(text: str) -> tuple[int, int]:
    levels = [
        parse_number(word) if word[-1].isdigit() else LEVELS[choice("level", word, LEVELS)]
        for word in words(text)
    ]
    if len(levels) not in (1, 2):
        raise ValueError("give one level for both sides, or South's and then North's")
    return levels[0], levels[-1]


def _variants(text: str) -> frozenset[Variant]:
    chosen = {choice("variant", word, (*Variant, "none")) for word in words(text)}
    return frozenset(map(Variant, chosen - {"none"}))


RULE_KEYS: dict[str, Callable[[str], Any]] = {
    "levels": _levels,
    "variants": _variants,
    "slide": parse_number,
    "crossing": parse_yes,
    "push": lambda text: choice("push", text, ("front", "any")),
    "draw": lambda text: choice("draw", text, ("bag", "random")),
    "seconds": parse_number,
    "rows": parse_number,
}


def parse_rules(options: Mapping[str, str], base: Rules | None = None) -> Rules:
    """Rules from a record's keys and words; the rest is as in `base`. Raises `ValueError`."""
    for key in options:
        if key not in RULE_KEYS:
            raise unknown("option", key, RULE_KEYS)
    return replace(base or Rules(), **{key: RULE_KEYS[key](options[key]) for key in options})


def rule_words(rules: Rules) -> dict[str, str]:
    """Every option, as `parse_rules` reads it."""
    named = {rows: name for name, rows in LEVELS.items()}
    return {
        "levels": " ".join(named.get(level, str(level)) for level in rules.levels),
        "variants": " ".join(sorted(rules.variants)),
        "slide": str(rules.slide),
        "crossing": "yes" if rules.crossing else "no",
        "push": rules.push,
        "draw": rules.draw,
        "seconds": str(rules.seconds),
        "rows": str(rules.rows),
    }


def changed_rule_words(rules: Rules) -> dict[str, str]:
    """The options that differ from the defaults."""
    usual = rule_words(Rules())
    return {key: text for key, text in rule_words(rules).items() if text != usual[key]}
