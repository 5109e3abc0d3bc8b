"""Writing tables into a class’s rules file, around whatever the author has put there."""
