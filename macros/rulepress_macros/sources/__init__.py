"""Whatever an author wrote in, as Markdown. Nothing after this knows where a page came from."""
