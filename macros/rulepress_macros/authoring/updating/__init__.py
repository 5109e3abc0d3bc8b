"""`rulepress update`: a book takes in what has changed in its source."""
