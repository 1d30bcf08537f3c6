// Every size of the kit, in millimetres. The Python checks read them from here too.
// x runs from column a to j, y from South to North, and z up from the baseboard.

columns = 10;
rows = 4; // In one section. An even number brings the pixel chain back to column a.
pitch = 20;
seam = 0.2; // Between sections, so that a long print cannot push the next one off its mark.

// Bought parts
magnet_diameter = 4;
magnet_height = 2;
reed_length = 14;
reed_diameter = 2.2;
tape_pitch = 1000 / 30; // The pixel tape under the holes.
tape_width = 10;
tape_thickness = 0.4;
pixel_size = 5;
pixel_height = 1.6;
display_pitch = 1000 / 60;
button_diameter = 16;

// A reed feels only the field along its length, which is nil straight under the magnet.
// Pointing it between the neighbouring holes keeps it far from their pegs.
reed_offset = 6;
reed_angle = 45;

// Strip
strip_width = pitch - 0.5;
strip_thickness = 6;
strip_bevel = 1.1;
hole_diameter = 11.6;
countersink = 0.8;
grip_width = 12;
grip_height = 16;
grip_lip = 3;

// Peg
peg_play = 0.4; // On the diameter. Raise it if pegs stick.
peg_lift = 0.4; // The foot stays inside the strip, so a strip full of pegs slides.
peg_floor = 0.8;
peg_height = 20;
peg_collar = 14;
peg_tip = 7;
pocket_play = 0.2;

// Deck
skin = 0.6; // Translucent. All that is printed after it is black.
deck_plate = 0.8;
well_width = 11;
well_wall = 1;
well_depth = 6;
reed_play = 0.3;
column_wire_x = 11.3; // From a hole's centre to its column's wire, and to its row's.
row_wire_y = -8.4;
row_wire_depth = 5;
screw_at = [-4.5, 8]; // From a hole's centre: the one spot that no wire crosses.
boss_width = 5;

// Tray
tray_floor = 2;
post_length = 8;
post_height = 16.5; // The tape's folds, and the cables under them.
shoulder_height = 1.5;
margin = 2.5; // Beyond the outer cells, for column j's wire.
ledge = 3;
rail = 2;
rail_height = 3;
ridge_height = 0.7;
ridge_width = 2.6;
side_play = 0.3;

// Panel
panel_depth = 100;
panel_wall = 2.4;
display_depth = 8;
display_gap = 1.5; // Under the display's walls, for the tape and its wires.
display_back = 2;
display_screw_x = 48;
button_x = 72;
button_pitch = 27;
cable_slot_height = 12;

// These follow from the sizes above.
post_top = tray_floor + post_height;
well_mouth = post_top + shoulder_height;
deck_top = well_mouth + well_depth + skin;
panel_top = deck_top + strip_thickness;
bay_width = columns * pitch + 2 * margin;
tray_width = bay_width + 2 * (ledge + rail);
section_length = rows * pitch - seam;
magnet_gap = peg_floor + peg_lift + skin + reed_diameter / 2; // From its face to the reed's axis.

function centred(n, count, step = pitch) = (n - (count - 1) / 2) * step;

module at_cells(across = [0:columns - 1], along = [0:rows - 1])
    for (x = across, y = along) translate([centred(x, columns), centred(y, rows)]) children();

module at_screws() at_cells([0, columns - 1], [0, rows - 2]) translate(screw_at) children();

module layer(bottom, top) translate([0, 0, bottom]) linear_extrude(top - bottom) children();

// Extrudes a drawing in y and z along x.
module across(length) rotate([90, 0, 90]) linear_extrude(length, center = true) children();

module octagon(width) rotate(22.5) circle(d = width / cos(22.5), $fn = 8);
