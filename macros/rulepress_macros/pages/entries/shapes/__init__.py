"""A reader for each way in which books print fields. None knows a word of any language."""
