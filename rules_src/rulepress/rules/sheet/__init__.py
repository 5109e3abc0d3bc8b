"""What a character has besides scores, class and level, as a rules file defines it."""
