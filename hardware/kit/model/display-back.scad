// Holds a display's five pieces of tape behind the panel. A notch marks each piece's middle line.
include <dimensions.scad>

half = display_screw_x + boss_width / 2;

linear_extrude(display_back) difference() {
    square([2 * half, 5 * display_pitch + 1.2], center = true);
    for (x = [-1, 1]) {
        for (y = [-1, 1]) translate([x * display_screw_x, y * 1.5 * display_pitch]) octagon(2.3);
        for (y = [0:4]) translate([x * half, centred(y, 5, display_pitch)]) circle(4, $fn = 4);
    }
}
