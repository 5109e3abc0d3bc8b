"""A class for each kind of thing that is printed, and the catalogue of a site."""
