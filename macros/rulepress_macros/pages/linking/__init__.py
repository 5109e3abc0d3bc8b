"""The links that nobody typed: to a term at its first mention, and to an entry in a result."""
