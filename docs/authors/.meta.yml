# The rules come before the manual in a search.
search:
  boost: 0.02

# The manual's examples are no part of the Burglar's game.
find_tables: false
find_dice: false
link_terms: false
