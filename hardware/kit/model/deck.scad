// The lid of one section, with the reeds under it. It prints face down, as it lies when wired.
include <dimensions.scad>

module outline() square([bay_width - 2 * side_play, section_length], center = true);

// The glass lies against the skin, so the print sets both its gap and its offset.
module reed_bed() rotate(reed_angle) translate([reed_offset, 0])
    square([reed_length + 2 * reed_play, reed_diameter + reed_play], center = true);

module well() difference() {
    octagon(well_width + 2 * well_wall);
    octagon(well_width);
    reed_bed();
    rotate(reed_angle) square([pitch, 1], center = true); // For the inner lead.
}

module wire_rests() at_cells([0, floor(columns / 2), columns - 1])
    translate([5.5, row_wire_y]) square(2.4, center = true);

// The last solder joints of the section before this one reach under its edge.
module joint_reliefs() at_cells(along = [0])
    translate([column_wire_x - 0.5, -pitch / 2]) square([5, 6], center = true);

module screw_hole() rotate_extrude($fn = 8) polygon([
    [0, 1], [2.2, 1], [2.2, -0.4], [1.2, -1.4], [1.2, -well_depth - 2], [0, -well_depth - 2],
]);

// z = 0 is the face that the strips slide on.
module deck() difference() {
    union() {
        layer(-skin, 0) outline();
        layer(-skin - deck_plate, -skin) difference() {
            outline();
            at_cells() { octagon(well_width); reed_bed(); }
            joint_reliefs();
        }
        layer(-skin - well_depth, -skin - deck_plate) {
            at_cells() well();
            at_screws() square(boss_width, center = true);
        }
        layer(-skin - row_wire_depth, -skin - deck_plate) wire_rests();
    }
    at_screws() screw_hole();
}

rotate([0, 180, 0]) deck();
