"""LibreOffice's documents. pandoc's own reader shows what they hide and loses their text boxes."""
