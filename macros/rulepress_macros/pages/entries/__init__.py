"""The entries that pages hold, and the lists that they make."""
