"""From a page's tree and the book's index to the tree that readers are shown."""
