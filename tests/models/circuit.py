"""A model of the switch matrix, with the faults that a maker can solder into it.

It shares no code with `hardware`. Holes go by name, and a level is "active" (that of a
selected line) or idle, so one model serves both polarities.
"""

from dataclasses import dataclass, field

LETTERS = "abcdefghij"
BUTTONS = ["south.ok", "south.next", "south.undo", "north.ok", "north.next", "north.undo"]


@dataclass
class Circuit:
    rows: int = 44
    columns: int = 10
    row_lines: list[int] | None = None
    column_inputs: list[int] | None = None
    transposed: bool = False
    closed_line: int | str | None = "after the rows"
    button_line: int | str | None = "after the rows"
    button_inputs: list[int] | None = None

    pegs: set[str] = field(default_factory=set)
    pressed: set[str] = field(default_factory=set)

    plugged: bool = True
    dead: set[str] = field(default_factory=set)
    stuck: set[str] = field(default_factory=set)
    no_diode: set[str] = field(default_factory=set)
    reversed_diode: set[str] = field(default_factory=set)
    near: dict[str, str] = field(default_factory=dict)
    """A peg in the first hole closes the second one's reed too."""
    cut_lines: set[int] = field(default_factory=set)
    cut_inputs: set[int] = field(default_factory=set)
    cut_test_diodes: set[int] = field(default_factory=set)
    shorted_lines: set[int] = field(default_factory=set)
    shorted_inputs: set[int] = field(default_factory=set)
    joined_lines: set[int] = field(default_factory=set)
    joined_inputs: set[int] = field(default_factory=set)
    idle_wins: bool = True
    """Without a diode, an idle output fights the selected one, and the wire sits near mid-supply.
    That is outside both logic levels, so a real input may read it either way."""

    def __post_init__(self):
        self.row_lines = self.row_lines or [*range(self.rows)]
        self.column_inputs = self.column_inputs or [*range(self.columns)]
        self.button_inputs = self.button_inputs or self.column_inputs[:6]
        if self.closed_line == "after the rows":
            self.closed_line = self.rows
        if self.button_line == "after the rows":
            self.button_line = self.rows + 2

    @property
    def holes(self):
        return [f"{x}{y + 1}" for y in range(self.rows) for x in LETTERS[: self.columns]]

    def lines(self, count):
        """What the inputs read, as bits, for each line selected alone."""
        contacts = self.contacts()
        return [self.inputs({line}, contacts) for line in range(count)]

    def contacts(self):
        """For each line, as bits: the inputs that it can pull active, and those it pulls idle."""
        found = {}

        def join(line, wire, name=None):
            if line is not None and line not in self.cut_lines and wire not in self.cut_inputs:
                forward, back = found.get(line, (0, 0))
                forward |= (name not in self.reversed_diode) << wire
                back |= (name in self.reversed_diode or name in self.no_diode) << wire
                found[line] = forward, back

        closed = self.pegs | self.stuck | {self.near[h] for h in self.pegs & self.near.keys()}
        for hole in closed - self.dead:
            y, x = int(hole[1:]) - 1, LETTERS.index(hole[0])
            y, x = (x, y) if self.transposed else (y, x)
            join(self.row_lines[y], self.column_inputs[x], hole)
        for wire in {*range(self.columns)} - self.cut_test_diodes:
            join(self.closed_line, wire)
        for button in self.pressed:
            join(self.button_line, self.button_inputs[BUTTONS.index(button)])
        return found

    def inputs(self, selected, contacts):
        if not self.plugged:
            return 0
        lines = selected | self.shorted_lines
        if self.idle_wins and not self.joined_lines <= lines:
            lines = lines - self.joined_lines
        joined = sum(1 << wire for wire in self.joined_inputs)
        while True:
            if lines & self.joined_lines:
                lines = lines | self.joined_lines
            active = 0
            for line in lines & contacts.keys():
                active |= contacts[line][0]
            active |= joined if active & joined else 0
            fighting = {n for n, (_, back) in contacts.items() if back & active and n not in lines}
            if self.idle_wins or not fighting:
                break
            lines = lines | fighting
        for line in fighting:
            active &= ~contacts[line][1]
        return active | sum(1 << wire for wire in self.shorted_inputs)
