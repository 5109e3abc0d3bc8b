"""Values turned into words and numbers for a reader."""
