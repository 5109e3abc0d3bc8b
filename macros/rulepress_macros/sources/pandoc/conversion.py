"""From pandoc's tree to a page, with remarks on what was guessed or left out."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from rulepress.errors import excerpt
from rulepress_macros.pages.anchors import loose
from rulepress_macros.sources.marks import CONTENTS
from rulepress_macros.sources.pandoc.anchors import settle_anchors
from rulepress_macros.sources.pandoc.blocks import Writer
from rulepress_macros.sources.pandoc.contents import take_contents
from rulepress_macros.sources.pandoc.headings import guess_headings, without_size_marks
from rulepress_macros.sources.pandoc.layout import restructured, without_number
from rulepress_macros.sources.pandoc.pictures import Pictures
from rulepress_macros.sources.pandoc.tree import PARAGRAPHS, Node, walk, words
from rulepress_macros.sources.source import Converted, Original

_CONTENTS = "Its list of contents is left out, since the menu takes its place."
_TYPED_CONTENTS = "Its list of contents, {lines}, is left out, since the menu takes its place."


def converted(
    blocks: list[Node],
    pictures: Pictures | None = None,
    *,
    original: Original | None = None,
    remarks: Sequence[str] = (),
    is_typeset: bool = True,
    kept_anchors: Collection[str] | None = None,
) -> Converted:
    """Changes `blocks`. Raw HTML and raw Markdown among them are written as they are.

    Only a document that `is_typeset` has its headings guessed and its contents taken out.
    `kept_anchors` are those that other files may link to. Without any such collection the
    document stands alone, and a link to an anchor that it lacks becomes plain words.
    """
    writer = Writer(pictures)
    blocks = restructured(blocks) if is_typeset else blocks
    guessed = guess_headings(blocks) if is_typeset else 0
    contents = take_contents(blocks) if is_typeset else []
    settle_anchors(blocks, kept_anchors)
    markdown = writer.page(blocks).replace(CONTENTS, "")
    lines = (words(one) for one in walk(contents) if one["t"] in ("Header", *PARAGRAPHS))
    gone = [without_size_marks(line) for line in lines if line != CONTENTS]
    unshown = pictures.unshown if pictures else []
    if original:
        shown = max(0, original.pictures - len(unshown))
        passages = _less(original.passages, gone)
        original = Original([*(map(without_number, passages) if is_typeset else passages)], shown)
    said = [*remarks, *_remarks(writer, guessed, unshown)]
    if contents:
        said.append(_TYPED_CONTENTS.format(lines=excerpt(" / ".join(gone))) if gone else _CONTENTS)
    return Converted(markdown, pictures.files if pictures else {}, said, original)


def _less(passages: Sequence[str], gone: list[str]) -> Iterator[str]:
    """The heading that an entry of the contents names is still looked for."""
    waiting = Counter(map(loose, gone))
    for passage in passages:
        if waiting and waiting[key := loose(passage)]:
            waiting -= Counter([key])
        else:
            yield passage


def _remarks(writer: Writer, guessed: int, unshown: list[str]) -> Iterator[str]:
    if guessed:
        yield (
            f"Its large or bold lines were taken for headings ({guessed} in all). If they are "
            "wrong, give the real ones the styles Heading 1 and Heading 2."
        )
    if unshown:
        kinds = ", ".join(sorted({ending[1:].upper() or "unknown" for ending in unshown}))
        yield (
            f"Pictures that a browser cannot show are left out ({len(unshown)} in all: {kinds}). "
            "Put them in again as PNG or JPEG."
        )
    if writer.has_lettered_lists:
        yield "Lists that had letters or Roman numerals now have numbers."
    if writer.raw_formats:
        yield f"What was written only for {', '.join(sorted(writer.raw_formats))} is left out."
