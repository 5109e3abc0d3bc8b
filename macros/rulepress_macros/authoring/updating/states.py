"""What an update tells the author of the files that it could not simply bring."""

from enum import Enum


class Notice(Enum):
    """Each is a heading in the report, over the files that it concerns."""

    PRIVATE = "Not published, since they are private in the source:"
    HIDDEN = (
        "Kept but not published, since they were edited by hand and show words that the source "
        "now hides or has dropped:"
    )
    GONE = "Kept but not published, since they were edited by hand and have left the source:"
    COPIED = "Marked as drafts, since the source hides all or part of them under another name:"
    EDITED = "Kept as they are, since they were edited by hand and the source has changed too:"
    UNKNOWN = "Kept as they are, since the source differs and no record says who changed them:"
    DECLARED = "Kept as they are, since a declaration or setting does not fit the new text:"
    DELETED = "Left out, since you deleted them from the book, though the source has changed them:"
    UNREAD = "Kept as they are, since the files that they came from were left out this time:"
    STAYS_PRIVATE = "Still private, as they were in the book, though public in the source:"
    UNDECLARED = "Without a setting or declaration of yours, which does not fit the new text:"
    STRAY = (
        "Not in the source, and still published. Delete any that you have taken out of the "
        "source, since no record says which are the book’s own:"
    )
    STALE = "These name a page or folder that has moved, gone or become private. Check them:"


UNSETTLED = {
    Notice.HIDDEN,
    Notice.GONE,
    Notice.EDITED,
    Notice.UNKNOWN,
    Notice.DECLARED,
    Notice.DELETED,
}
"""These wait for the author to choose between the book's copy and the source's."""
