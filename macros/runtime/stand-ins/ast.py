"""annotationlib builds a few nodes on import, for undefined names in annotations. We have none."""


def __getattr__(name: str) -> type:
    if name.startswith("_"):
        raise AttributeError(name)
    return object
