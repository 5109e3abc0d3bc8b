"""Starting a rulebook, and bringing a class into it from a spreadsheet."""
