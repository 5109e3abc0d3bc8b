"""PDFs, typeset by typst from the same pages and rules as the site."""
