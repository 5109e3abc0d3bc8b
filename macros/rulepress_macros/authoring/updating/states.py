"""What becomes of a page or file. Each ends in one state, which is its heading in the report."""

from enum import Enum


class State(Enum):
    ADDED = "Added:"
    UPDATED = "Updated:"
    MOVED = "Moved:"
    DELETED = "Deleted:"
    PUBLIC = "Published again:"
    PRIVATE = "Private in the source, so not published:"
    STILL_PRIVATE = "Public in the source, but still private in the book:"
    DRAFTED = (
        "Marked `draft: true`, for words that may be ones that you hid, kept private or deleted "
        "under another name. Read each, and remove that line to publish it:"
    )
    UNREAD = "Kept, since the source’s file could not be read this time:"
    STRAY = (
        "Not in the source, and still published. Delete any that you have taken out of the "
        "source, since no record says which are the book’s own:"
    )
    EDITED_PRIVATE = "Kept but not published. Edited by hand, and private in the source:"
    HIDDEN = "Kept but not published. Edited by hand, and showing what the source now hides:"
    GONE = "Kept but not published. Edited by hand, and gone from the source:"
    EDITED = "Kept. Edited by hand, and changed in the source too:"
    UNKNOWN = "Kept. Different in the source, with no record of who made the change:"
    DECLARED = "Kept, since a declaration or setting of yours does not fit the new text:"
    LEFT_OUT = "Left out. Deleted from the book, though changed in the source:"


WAITING = {
    State.EDITED_PRIVATE,
    State.HIDDEN,
    State.GONE,
    State.EDITED,
    State.UNKNOWN,
    State.DECLARED,
    State.LEFT_OUT,
}
"""For the author to choose between the book's copy and the source's."""
