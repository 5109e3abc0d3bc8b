"""Each finder walks one page's tree, yields what it finds there, and changes nothing."""
