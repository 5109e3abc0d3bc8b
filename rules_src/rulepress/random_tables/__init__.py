"""Random tables: from rows of cell text to ranges, with their odds, their faults and their roll."""
