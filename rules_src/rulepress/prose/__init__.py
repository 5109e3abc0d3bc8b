"""Reading the dice, attacks and moves in a book's running text. Build time only."""
