import base64
import json
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulepress.boards.board import Board
from rulepress.boards.counters import Counter
from rulepress.boards.fighters import Fighter
from rulepress.boards.pins import Pin
from rulepress.characters.records import to_record
from rulepress.requests import answer
from tests.support.boards import record, things

SITE = {"title": "The Burglar", "home": "https://example.org/burglar/"}
FULL = record(
    {"address": "marsh/#wading", "title": "Wading", "note": "NOTE-pin", "is_folded": True},
    {"note": "NOTE-alone ☃ \ufffd", "title": "NOTE-title"},
    {"address": "#top", "title": "Top", "bearings": "{}", "roll": '{"rolls":"1d4"}'},
    fighter=[
        {
            "name": "FIGHT-name",
            "kind": "FIGHT-kind",
            "address": "FIGHT-address/",
            "bearings": "FIGHT-bearings",
            "hit_points": 3,
            "maximum": 9,
            "initiative": 0,
            "has_turn": True,
            "note": "BOTH-note",
        }
    ],
    counter=[{"name": "FIGHT-clock", "count": 3, "segments": 6}, {"name": "Debt", "count": -2}],
) | {"round": 2, "order_dice": "d6 FIGHT", "is_order_by_kind": True}


def share(book, board=FULL, **asked):
    return answer(book, {"action": "share_board", "site": SITE, "board": board, **asked})


def receive(book, text, **rest):
    return answer(book, {"action": "open_boards", "site": SITE, "here": {}, "text": text, **rest})


def unpacked(link):
    return zlib.decompress(base64.urlsafe_b64decode(link.removeprefix("1."))).decode()


def packed(text):
    return "1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def file_of(*boards, **rest):
    content = {"kind": "rulepress-boards", "version": 1, "book": SITE["title"], "boards": boards}
    return json.dumps(content | rest)


def contents(stored):
    board = Board(stored)
    found = [vars(one) | {"id": ""} for kind in (Pin, Fighter, Counter) for one in board.all(kind)]
    return found, [stored.get(key) for key in ("name", "round", "order_dice", "is_order_by_kind")]


@pytest.mark.parametrize("is_link", [False, True])
@pytest.mark.parametrize("has_notes", [False, True])
@pytest.mark.parametrize("has_fight", [False, True])
def test_only_what_is_asked_for_leaves(book, burglar, is_link, has_notes, has_fight):
    planted = FULL | {
        "_history": [{"text": "NEVER", "changes": {"pin/gone/note": ["NEVER", None]}}],
        "_applied": ["NEVER"],
        "_arrived_as": "NEVER",
        "later_field": "NEVER",
        "pin/pin1/later_field": "NEVER",
        "trap/one/name": "NEVER",
        "fighter/NEVER/name": "Wren",
        "fighter/NEVER/character": "NEVER-id",
    }
    text = share(
        book,
        planted,
        is_link=is_link,
        has_notes=has_notes,
        has_fight=has_fight,
        has_options=True,
        options={"typed": True, "NEVER": True},
        characters={"NEVER-id": to_record(burglar) | {"notes": "NEVER"}},
    )["text"]
    text = unpacked(text) if is_link else text
    found = {mark: mark in text for mark in ("NOTE", "FIGHT", "round", "BOTH", "NEVER", "typed")}
    assert found == {
        "NOTE": has_notes,
        "FIGHT": has_fight,
        "round": has_fight,
        "BOTH": has_notes and has_fight,
        "NEVER": False,
        "typed": False,
    }


@pytest.mark.parametrize("is_link", [False, True])
def test_all_that_is_sent_arrives(book, is_link):
    text = share(book, is_link=is_link, has_notes=True, has_fight=True)["text"]
    (arrival,) = receive(book, text, is_link=is_link)["arrivals"]
    assert contents(arrival["record"]) == contents(FULL)


@pytest.mark.parametrize("kind", [Pin, Fighter, Counter])
def test_the_sample_has_every_field_that_a_backup_must_keep(kind):
    used = {name for thing in things(FULL, kind.group) for name in thing}
    assert set(vars(kind(id=""))) - used <= {"character"}


def test_a_character_travels_as_a_name_and_figures(book, burglar):
    wren = burglar.with_value("name", "Wren").with_value("max_hp", 7).with_value("hp", 4)
    board = record(fighter=[{"name": "Old name", "character": "id"}])
    text = share(book, board, has_fight=True, characters={"id": to_record(wren)})["text"]
    (sent,) = json.loads(text)["boards"]
    assert sent["fighters"] == [{"name": "Wren", "hit_points": 4, "maximum": 7}]


def test_a_backup_keeps_every_board_that_can_be_read(book):
    here = {
        "a": FULL,
        "b": record(name="Empty"),
        "c": record(name="Later") | {"version": 2},
        "d": record("a/", {"address": "b/", "rank": "x"}, name="Odd"),
    }
    saved = answer(book, {"action": "export_boards", "site": SITE, "here": here})
    assert "“Later” is left out" in saved["problems"]
    first, empty, _ = receive(book, saved["text"])["arrivals"]
    assert contents(first["record"]) == contents(FULL)
    assert empty["record"]["name"] == "Empty"
    twins = [one["twin"] for one in receive(book, saved["text"], here=here)["arrivals"]]
    assert twins == ["a", "b", "d"]


def test_a_name_that_is_taken_gains_a_number(book):
    (arrival,) = receive(book, share(book)["text"], here={"0": FULL})["arrivals"]
    assert (arrival["record"]["name"], arrival["twin"]) == ("Tonight (2)", None)


def test_thirty_pins_fit_a_chat_message(book):
    names = (  # noqa: SIM905
        "Aboleth,Bandit Captain,Basilisk,Black Pudding,Bugbear,Chimera,Cloud Giant,Cockatrice,"
        "Dire Wolf,Doppelganger,Ettercap,Fire Elemental,Gelatinous Cube,Ghoul,Green Hag,Harpy,"
        "Hobgoblin,Invisible Stalker,Kobold,Lizardfolk,Manticore,Mummy Lord,Ochre Jelly,Owlbear,"
        "Purple Worm,Rust Monster,Shambling Mound,Troll,Vampire Spawn,Young Red Dragon"
    ).split(",")
    pins = [
        {"address": f"monsters/{name[0].lower()}/#{name.lower().replace(' ', '-')}", "title": name}
        for name in names
    ]
    assert len(share(book, record(*pins), is_link=True)["text"]) < 1200


def test_a_link_cut_anywhere_is_refused_or_whole(book):
    link = share(book, is_link=True)["text"]
    whole = receive(book, link, is_link=True)
    assert link[-1].isalpha()
    assert receive(book, f"{link}).", is_link=True) == whole
    for end in range(len(link)):
        told = receive(book, link[:end], is_link=True)
        assert told == whole or "cut short" in told["error"]


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("2.AAAA", "board format “2”"),
        ("1." + "A" * 40_000, "too large"),
        (packed(" " * 600_000), "too large"),
        (packed("[" * 100_000), "holds no board"),
        (packed("[]"), "holds no board"),
        (packed(file_of()), "holds no board"),
        (packed(file_of({"name": "x"}, book="Cairn")), "another book, “Cairn”"),
    ],
    ids=lambda value: value[:16],
)
def test_a_link_is_refused_with_its_cause(book, link, cause):
    assert cause in receive(book, link, is_link=True)["error"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (file_of({"name": "x"})[:-9], "not valid JSON"),
        (file_of({"name": "x"}, version=2), "board format “2”"),
        (file_of({"name": "x"}, version="1"), "not a number"),
        (file_of({"name": "x"}, kind="rulepress-characters"), "not a file of boards"),
        (file_of({"name": "Caf?"}).replace("?", "\ufffd"), "UTF-8"),
        (file_of({"name": "x"}, options=[1]), "holds no board"),
    ],
)
def test_a_file_is_refused_with_its_cause(book, text, cause):
    assert cause in receive(book, text)["error"]


def test_a_board_too_large_for_a_link_is_sent_to_a_file(book):
    board = record(*[{"note": "word " * 1000}] * 150)
    assert "as a file" in share(book, board, is_link=True, has_notes=True)["error"]


def test_whole_numbers_may_have_a_point(book):
    board = {"name": "x", "counters": [{"name": "Alarm", "count": 3.0, "segments": 6.0}]}
    (arrival,) = receive(book, file_of(board))["arrivals"]
    (clock,) = Board(arrival["record"]).all(Counter)
    assert (clock.count, clock.segments) == (3, 6)


def test_a_book_may_move_or_be_renamed(book):
    text = "\ufeff" + share(book)["text"].replace("\n", "\r\n")
    for change in ({"title": "Second edition"}, {"home": "https://example.com/"}):
        assert len(receive(book, text, site=SITE | change)["arrivals"]) == 1


@pytest.mark.parametrize("is_link", [False, True])
def test_a_board_from_another_site_of_the_same_title_says_which(book, is_link):
    text = share(book, is_link=is_link)["text"]
    told = receive(book, text, is_link=is_link, site=SITE | {"home": "https://example.com/"})
    assert "another site with the same title, “https://example.org/burglar/”" in told["problems"]
    for site in (SITE, SITE | {"title": "Second edition"}):
        assert receive(book, text, is_link=is_link, site=site)["problems"] == ""


@pytest.mark.parametrize(
    "address",
    [
        *("https://example.com/", "//example.com/", "/other/", "javascript:void(0)", " //x"),
        *("../other/", "a/../../b", "%2E%2e/", "..%2fb", "\\\\example.com", "/\t/x", ".. ", "..#a"),
    ],
)
def test_an_address_outside_the_site_is_left_out(book, address):
    inside = [{"address": one} for one in ("a.html#b:c", "./", "ré/..b/?c=../d")]
    board = {"name": "x", "pins": [{"address": address}, *inside]}
    told = receive(book, file_of(board | {"fighters": [{"name": "y", "address": address}]}))
    arrived = told["arrivals"][0]["record"]
    assert [{"address": pin["address"]} for pin in things(arrived, "pin")] == inside
    assert things(arrived, "fighter") == []
    assert told["problems"].count("not a place within this site") == 2


@given(st.data())
def test_a_value_of_any_type_gives_a_message_or_a_sound_board(book, data):
    content = json.loads(share(book, has_notes=True, has_fight=True, has_options=True)["text"])
    (board,) = content["boards"]
    holders = [content, board, *board["pins"], *board["fighters"], *board["counters"]]
    holder = data.draw(st.sampled_from(holders))
    odd = [None, True, -1, 1.5, 10**30, "", "x" * 6000, [], [None], [[]], {}, {"name": 1}]
    holder[data.draw(st.sampled_from(sorted(holder)))] = data.draw(st.sampled_from(odd))
    for arrival in receive(book, json.dumps(content)).get("arrivals", ()):
        assert not share(book, arrival["record"], has_notes=True, has_fight=True)["problems"]


def test_options_go_alone_and_each_difference_is_named(book):
    assert "nothing to share" in share(book, None)["error"]
    for is_on, word in ((True, "on"), (False, "off")):
        sent = share(book, None, has_options=True, options={"alternative_dice": is_on})["text"]
        told = receive(book, sent, options={"alternative_dice": not is_on, "typed": True})
        assert told["arrivals"] == []
        assert told["options"]["changes"] == {"alternative_dice": is_on}
        assert f"That turns {word} “Use d20”." in told["options"]["question"]
        assert not receive(book, sent, options={"alternative_dice": is_on})["options"]["question"]
    assert receive(book, share(book)["text"])["options"] is None


def test_a_link_cannot_set_a_readers_own_ways(book):
    told = receive(book, file_of(options=["typed"]))
    assert told["options"]["changes"] == {}
    assert "no option “typed”" in told["problems"]
