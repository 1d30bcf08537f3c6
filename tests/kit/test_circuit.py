"""The drawn circuit is the one that the programs drive."""

import ast

import pytest

from hardware import Button, Frame
from hardware.kit import ROOT, catalogue, circuit
from hardware.wiring import Wiring

PARTS, NETS, WIRING = circuit.parts(), circuit.nets(), Wiring()
# The headers as their makers number them, from pin 1.
HEADERS = {
    "PI": """3V3 5V GPIO2 5V GPIO3 GND GPIO4 GPIO14 GND GPIO15 GPIO17 GPIO18 GPIO27 GND GPIO22
        GPIO23 3V3 GPIO24 GPIO10 GND GPIO9 GPIO25 GPIO11 GPIO8 GND GPIO7 GPIO0 GPIO1 GPIO5 GND
        GPIO6 GPIO12 GPIO13 GND GPIO19 GPIO16 GPIO26 GPIO20 GND GPIO21""",
    "PICO": """GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14
        GP15 GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 VREF 3V3 EN GND
        VSYS VBUS""",
}


def gpio(controller, net):
    (name,) = (pin.name for pin in PARTS[controller].pins if pin.net == net)
    return int(name.lstrip("GPIO"))


def gpios(controller):
    register = PARTS["U1"]
    control = [register.net(pin) for pin in ("SER", "SRCLK", "RCLK", "/OE")]
    outputs = [PARTS["U7"].net("1A"), PARTS["R4"].net("1")]
    columns = tuple(gpio(controller, PARTS[f"S_{letter}1"].net("1")) for letter in "abcdefghij")
    return [columns, *(gpio(controller, net) for net in control + outputs)]


def follow(net, into, out):
    """The parts of a daisy chain, in the order that a signal meets them."""
    while net:
        (part,) = (part for part, pin in NETS[net] if pin.name == into)
        yield part
        net = part.net(out)


def read_lines(*closed):
    """What a scan would read, by following the wires with these switches closed."""
    lines = [chip.net(f"Q{q}") for chip in follow("DATA", "SER", "QH′") for q in "ABCDEFGH"]
    inputs = [PARTS["PI"].net(f"GPIO{pin}") for pin in WIRING.pins.inputs]
    through = {PARTS[ref].net("2"): PARTS[ref].net("1") for ref in closed}
    read = []
    for line in lines:
        anodes = [part.net("A") for part, pin in NETS.get(line, []) if pin.name == "K"]
        low = {through.get(net, net) for net in anodes}
        read.append(sum(1 << n for n, net in enumerate(inputs) if net in low))
    return read


def test_the_pi_is_wired_to_its_default_pins():
    p = WIRING.pins
    assert gpios("PI") == [p.inputs, p.data, p.clock, p.latch, p.enable, p.pixels, p.buzzer]


def test_the_pico_is_wired_to_its_firmwares_pins():
    source = (ROOT / "firmware_bridge/pico/main.py").read_text(encoding="utf-8")
    values = {
        node.targets[0].id: node.value
        for node in ast.parse(source).body
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    }
    names = ["COLUMN_PINS", "DATA_PIN", "CLOCK_PIN", "LATCH_PIN", "ENABLE_PIN", "PIXEL_PIN"]
    assert gpios("PICO") == [ast.literal_eval(values[name]) for name in [*names, "BUZZER_PIN"]]


@pytest.mark.parametrize("controller", HEADERS)
def test_each_pin_has_its_true_place_on_the_header(controller):
    header = HEADERS[controller].split()
    assert len(header) == 40
    for pin in PARTS[controller].pins:
        assert header[pin.number - 1] == pin.name


def test_an_empty_board_passes_both_test_lines():
    lines = read_lines()
    assert len(lines) == WIRING.line_count
    assert WIRING.scan_from(lines).rows == (0,) * WIRING.rows


def test_each_reed_reads_as_its_own_hole():
    for row in range(WIRING.rows):
        for column, letter in enumerate("abcdefghij"):
            scan = WIRING.scan_from(read_lines(f"S_{letter}{row + 1}"))
            assert {n: bits for n, bits in enumerate(scan.rows) if bits} == {row: 1 << column}


@pytest.mark.parametrize("button", Button)
def test_each_button_reads_as_itself(button):
    assert WIRING.scan_from(read_lines("S_" + "_".join(button.value))).buttons == {button}


def test_the_chain_passes_the_pixels_in_the_order_of_a_frame():
    holes = tuple(f"{letter}{row}" for row in range(1, 45) for letter in "abcdefghij")
    south, north = (tuple(f"{side}_{n}" for n in range(25)) for side in ("south", "north"))
    wired = [pixel.ref for pixel in follow(PARTS["R3"].net("2"), "DIN", "DOUT")]
    assert wired == [f"LED_{name}" for name in WIRING.colours_from(Frame(holes, south, north))]
    assert WIRING.pixels.colour_order in catalogue.HOLE_PIXEL.rating


def test_all_registers_share_their_control_wires():
    for pin in ("SRCLK", "RCLK", "/OE", "/SRCLR", "VCC"):
        assert len({chip.net(pin) for chip in follow("DATA", "SER", "QH′")}) == 1


def test_no_wire_ends_nowhere():
    assert [net for net, ends in NETS.items() if len(ends) < 2] == []


def test_only_3_3_volts_is_offered_to_the_controller():
    five_volt_parts = {part.ref for net in NETS if net.startswith("5V") for part, _ in NETS[net]}
    for pin in PARTS["PI"].pins + PARTS["PICO"].pins:
        met = {(part.ref, end.name) for part, end in NETS[pin.net] if part.ref in five_volt_parts}
        assert pin.net == "GND" or met <= {("U7", "1A")}


def test_every_pixel_is_behind_two_fuses():
    for net in {pixel.net("5V") for pixel in circuit.pixels()}:
        fuses = []
        while net != PARTS["PS1"].net("+"):
            (fuse,) = (p for p, pin in NETS[net] if p.item.symbol == "fuse" and pin.name == "2")
            fuses.append(fuse.item)
            net = fuse.net("1")
        assert fuses == [catalogue.FEED_FUSE, catalogue.MAIN_FUSE]
