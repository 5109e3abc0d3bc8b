"""Guesses which lists a book has, for an import or an author to declare. No build runs it."""
