"""Charts: described as values, drawn with matplotlib."""
