"""What CSS hides, for every kind of source that may have some."""
