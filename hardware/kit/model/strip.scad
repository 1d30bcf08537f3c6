// One row of holes. It is the same end for end, and prints as it lies.
include <dimensions.scad>

half_length = bay_width / 2 + ledge - side_play;
grip_root = half_length - 4;

// The bevels drop between the tray's ridges, and climb them when the strip is pushed.
module bar() across(2 * half_length) polygon([
    for (side = [-1, 1], n = side < 0 ? [0, 1, 2] : [2, 1, 0])
        [side * (strip_width / 2 - (n == 2 ? strip_bevel : 0)), [strip_thickness, strip_bevel, 0][n]]
]);

// A fingertip goes under each lip, so a strip lifts out of a full tray.
module grip() rotate([90, 0, 0]) linear_extrude(grip_width, center = true) polygon([
    [grip_root, 1], [half_length, 1],
    [half_length, grip_height - grip_lip - 1.5],
    [half_length + grip_lip, grip_height - 1.5], [half_length + grip_lip, grip_height],
    [grip_root + 1, grip_height], [grip_root, grip_height - 1],
]);

module hole() rotate_extrude($fn = 32) polygon([
    [0, -1], [hole_diameter / 2, -1],
    [hole_diameter / 2, strip_thickness - countersink],
    [hole_diameter / 2 + countersink + 1, strip_thickness + 1], [0, strip_thickness + 1],
]);

difference() {
    union() {
        bar();
        for (turn = [0, 180]) rotate(turn) grip();
    }
    for (x = [0:columns - 1]) translate([centred(x, columns), 0]) hole();
}
