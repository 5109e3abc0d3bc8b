"""The requests that pack boards as a link or a file, and unpack them."""

import json
import zlib
from contextlib import suppress
from itertools import chain, count

from rulepress.boards import parcels
from rulepress.boards.board import LONGEST_NAME
from rulepress.boards.parcels import Parcel, Site
from rulepress.boards.sharing import Copier, is_empty, record_from
from rulepress.errors import RulepressError, excerpt
from rulepress.history import Record
from rulepress.requests.context import Request
from rulepress.requests.messages import Message

ARRIVED_AS = "_arrived_as"
"""Where a record has the fingerprint of the copy that it began as."""
_MOST_PROBLEMS = 5
_LONGEST_HOME = 200


def share_board(request: Request) -> Message:
    message, copier = request.message, _copier(request)
    has_notes, has_fight = message.get("has_notes") is True, message.get("has_fight") is True
    boards = []
    if record := message["board"]:
        copy = copier.copy_of(record, has_notes=has_notes, has_fight=has_fight)
        boards = [] if is_empty(copy) else [copy]
    parcel = Parcel(boards, _switched_on(request) if message.get("has_options") else None)
    if not boards and parcel.options is None:
        raise RulepressError("There is nothing to share yet. Pin something, or tick what is to go.")
    pack = parcels.to_link if message.get("is_link") else parcels.to_file
    return {"text": pack(parcel, Site(**message["site"])), "problems": _told(copier.problems)}


def export_boards(request: Request) -> Message:
    copier, boards = _copier(request), []
    for record in request.message["here"].values():
        try:
            boards.append(copier.copy_of(record, has_notes=True, has_fight=True))
        except RulepressError as error:
            copier.problems.append(f"{excerpt(record.get('name'))} is left out. {error}")
    if not boards:
        raise RulepressError(_told(copier.problems) or "There is no board to export yet.")
    parcel = Parcel(boards, _switched_on(request) if _switches(request) else None)
    text = parcels.to_file(parcel, Site(**request.message["site"]))
    return {"text": text, "problems": _told(copier.problems)}


def open_boards(request: Request) -> Message:
    """Stores nothing. A board that is `here` already has that one's id as its `twin`."""
    message, copier = request.message, _copier(request)
    unpack = parcels.from_link if message.get("is_link") else parcels.from_file
    parcel = unpack(message["text"], Site(**message["site"]))
    if parcel.other_home:
        home = excerpt(parcel.other_home, _LONGEST_HOME)
        copier.problems.append(
            f"This came from another site with the same title, {home}. "
            "If that is a different book, its pins may show the wrong things here."
        )
    twins = _by_fingerprint(request)
    names = {record.get("name") for record in message["here"].values()}
    arrivals = []
    for place, entry in enumerate(parcel.boards, 1):
        try:
            copy = copier.checked(entry)
        except RulepressError as error:
            copier.problems.append(f"Board {place} is left out. {error}")
            continue
        numbered = (f"{copy['name'][: LONGEST_NAME - 10]} ({one})" for one in count(2))
        name = next(one for one in chain([copy["name"]], numbered) if one not in names)
        names.add(name)
        record = record_from(copy) | {"name": name, ARRIVED_AS: _fingerprint(copy)}
        arrivals.append({"record": record, "twin": twins.get(record[ARRIVED_AS])})
    options = _offer(request, parcel.options, copier.problems)
    return {"arrivals": arrivals, "options": options, "problems": _told(copier.problems)}


def _offer(request: Request, wanted: list[str] | None, problems: list[str]) -> Message | None:
    """How the sender's options differ from the reader's, and the question to put."""
    if wanted is None:
        return None
    switches, own = _switches(request), _switched_on(request)
    problems += [
        f"This site has no option {excerpt(name)}. Reload the site to update it."
        for name in wanted
        if name not in switches
    ]
    changes = {name: name in wanted for name in switches if (name in wanted) != (name in own)}
    differences = [
        f"That turns on “{switches[name]}”." if is_on else f"That turns off “{switches[name]}”."
        for name, is_on in changes.items()
    ]
    question = " ".join(["Play by the table’s options?", *differences])
    return {"changes": changes, "question": question if changes else ""}


def _switches(request: Request) -> dict[str, str]:
    """The label of each that lasts, as the tray has it. A reader's own ways are not among them."""
    lasting = [one for one in dict.fromkeys(request.book.switches()) if not one.once]
    return {
        one.name: " / ".join(same.label for same in lasting if same.name == one.name)
        for one in lasting
    }


def _switched_on(request: Request) -> list[str]:
    return [name for name in _switches(request) if name in request.options.switches]


def _copier(request: Request) -> Copier:
    return Copier(request.book, request.message.get("characters", {}))


def _by_fingerprint(request: Request) -> dict[str, str]:
    copier, found = _copier(request), {}
    for board_id, record in request.message["here"].items():
        with suppress(RulepressError):  # a board that cannot be read is no other's twin
            found[_fingerprint(copier.copy_of(record, has_notes=True, has_fight=True))] = board_id
    return found


def _fingerprint(copy: Record) -> str:
    text = json.dumps(copy, sort_keys=True).encode()
    return f"{zlib.crc32(text):08x}{zlib.adler32(text):08x}"


def _told(problems: list[str]) -> str:
    rest = ["There are further faults."] if len(problems) > _MOST_PROBLEMS else []
    return " ".join([*problems[:_MOST_PROBLEMS], *rest])


ACTIONS = (export_boards, open_boards, share_board)
