"""The steps of reading a Word file, which `word.py` takes in turn."""
