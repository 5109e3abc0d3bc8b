"""One file for each kind of mechanic."""
