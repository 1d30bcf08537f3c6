"""The first lesson: five exercises, under the real referee."""
