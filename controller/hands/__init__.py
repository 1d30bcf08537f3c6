"""One pair of hands on the simulated board. They have no short cut to the game."""
