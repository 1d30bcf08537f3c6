// One side's display and buttons, as seen from its seat. It prints face down.
include <dimensions.scad>

cell = display_pitch - 1.2;
corner = 9;
mouth_top = -strip_thickness - skin;
slot_top = cable_slot_height - panel_top;

module outline() square([tray_width, panel_depth], center = true);

module windows() for (x = [0:4], y = [0:4])
    translate([centred(x, 5, display_pitch), centred(y, 5, display_pitch)])
        square(cell, center = true);

// No wall at the left or right, where the tape's wires come out.
module grid() difference() {
    square([4 * display_pitch + cell - 2, 5 * display_pitch + 1.2], center = true);
    windows();
}

// From the seat outward: ok, next, undo.
module at_button(n) translate([button_x, centred(n, 3, button_pitch)]) children();

module signs() translate([button_diameter / 2 + 10, 0]) {
    at_button(0) polygon([[-5, 0], [-2, -4], [5, 3.5], [3.5, 5], [-2, -1], [-3.5, 1.3]]);
    at_button(1) arrow();
    at_button(2) mirror([1, 0]) arrow();
}

module arrow() polygon([[-3, 3.5], [0.5, 0], [-3, -3.5], [-1.5, -5], [3.5, 0], [-1.5, 5]]);

module face() difference() {
    outline();
    for (n = [0:2]) at_button(n) circle(d = button_diameter + 0.3, $fn = 24);
}

module at_corners() for (x = [-1, 1], y = [-1, 1])
    translate([x * (tray_width - corner) / 2, y * (panel_depth / 2 - corner)]) children();

module walls() difference() {
    union() {
        difference() { outline(); offset(delta = -panel_wall) outline(); }
        at_corners() square(corner, center = true);
    }
    at_corners() square(2.4, center = true);
}

// Open to the tray up to the deck's skin. The wall above is what stops the strips.
module tray_mouth() translate([0, panel_depth / 2]) square([bay_width, 8], center = true);

module cable_slot() translate([-tray_width / 2, 0]) square([10, 60], center = true);

// z = 0 is the face.
module panel() {
    layer(-skin, 0) difference() { face(); signs(); }
    layer(-panel_wall, -skin) difference() { face(); windows(); }
    layer(-skin - display_depth, -panel_wall) grid();
    layer(-skin - display_depth - display_gap, -panel_wall)
        for (x = [-1, 1], y = [-1, 1])
            translate([x * display_screw_x, y * 1.5 * display_pitch])
                difference() { square(boss_width, center = true); square(1.6, center = true); }
    layer(mouth_top, -panel_wall) walls();
    layer(slot_top, mouth_top) difference() { walls(); tray_mouth(); }
    layer(-panel_top, slot_top) difference() { walls(); tray_mouth(); cable_slot(); }
}

rotate([0, 180, 0]) panel();
