"""What a site's generator would have done with its pages."""
