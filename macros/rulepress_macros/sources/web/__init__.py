"""HTML as its reader sees it, made plain for pandoc. Web pages, e-books and .odt pass through."""
