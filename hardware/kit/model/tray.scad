// One section of the base. It carries the pixel tape, the deck and the ends of the strips.
include <dimensions.scad>

half = section_length / 2;
slot = tape_width / 2 + 0.3;
shoulder = well_width / 2 + well_wall + 0.5;

// The tape sticks to the middle, and the deck's well stands on the shoulders.
module post() across(post_length) polygon([
    [-shoulder, 1], [shoulder, 1], [shoulder, well_mouth], [slot, well_mouth], [slot, post_top],
    [-slot, post_top], [-slot, well_mouth], [-shoulder, well_mouth],
]);

// A ridge between every two rows keeps each strip over its own switches.
module ridged_ledge() across(ledge) intersection() {
    translate([-half, 0]) square([section_length, deck_top + ridge_height]);
    union() {
        translate([-half, 0]) square([section_length, deck_top]);
        for (n = [0:rows]) translate([centred(n, rows + 1), deck_top])
            polygon([[-ridge_width / 2, 0], [0, -1], [ridge_width / 2, 0], [0, ridge_height]]);
    }
}

module side() {
    translate([(bay_width + ledge) / 2, 0]) ridged_ledge();
    translate([bay_width / 2 + ledge, -half]) cube([rail, section_length, deck_top + rail_height]);
}

module floor_plate() layer(0, tray_floor) difference() {
    square([tray_width, section_length], center = true);
    for (x = [0.5, columns - 1.5])
        translate([centred(x, columns), centred(1.5, rows)]) octagon(3.4);
}

difference() {
    union() {
        floor_plate();
        for (turn = [0, 180]) rotate(turn) side();
        at_cells() post();
        layer(1, well_mouth) at_screws() square(boss_width, center = true);
    }
    layer(well_mouth - 8, well_mouth + 1) at_screws() square(1.6, center = true);
}
