"""Finds what is wrong with a board's wiring, and how the board is laid out."""
