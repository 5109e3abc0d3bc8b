"""What the sources that pandoc reads share.

`program.parsed` gives a document's tree, and `conversion.converted` makes our Markdown of it.
"""
