"""A Pico that scans the switches and drives the pixels, over USB."""
