# The rules come before the manual in a search.
search:
  boost: 0.02
