"""From Markdown to one tree for each page, to the index, to what readers are shown."""
