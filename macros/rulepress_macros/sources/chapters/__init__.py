"""The parts of a long file."""
