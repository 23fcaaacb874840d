import pytest

from combat.grid.board import COVERS
from combat.grid.map_text import read_board, write_board
from combat.refusals import Refusal
from tests.combat.grid.scenery import LARGEST, board, random_boards


@pytest.mark.parametrize(
    "text",
    [
        "#####\n#...#\n#C.T#",
        "\n  #####  \r\n\r\n  #...#\r\n  #c.t#\r\n",
        "##### #...# #C.T#",
        "#####/#...#/#C.T#/",
        "# # # # # / # . . . # / # C . T #",
        "#  #  #  #  #\n#  .  .  .  #\n#  C  .  T  #",
        "```\n#####\n#...#\n#C.T#\n```",
        "Here it is: ```text\n#####\n#...#\n#C.T#```",
        "```text ##### #...# #C.T# ```",
        "`##### #...# #C.T#`",
        "№№№№№ №…№ №с.т№",
        "#####\n#   #\n#C T#",
        "#\t#\t#\t#\t#\n#\t\t\t\t#\n#\tC\t\tT\t#",
        "The old mill\n#####\n#...#\n#C.T#",
        "Мельница\n#####\n#...#\n#C.T#",
        "  ABCDE\n1 #####\n2 #...#\n3 #C.T#",
        "Mill\n  A B C D E\n1 # # # # #\n2 # . . . #\n3 # C . T #",
        "\tA\tB\tC\tD\tE\n1\t#\t#\t#\t#\t#\n2\t#\t\t\t\t#\n3\t#\tC\t\tT\t#",
    ],
)
def test_a_map_however_pasted(text):
    assert read_board(text) == board("##### #...# #C.T#")


def test_a_map_drawn_with_blanks_keeps_its_shape():
    assert read_board("## ##\n#   #\n ### ") == board("##.## #...# .###.")
    assert read_board("# #\n# #\n###") == board("#.# #.# ###")


def test_what_is_written_reads_back():
    for plan in [LARGEST, *(plan for _, plan in random_boards(40, signs="#" + "".join(COVERS)))]:
        assert read_board(write_board(plan)) == plan
        assert read_board(write_board(plan).replace("\n", " ")) == plan


@pytest.mark.parametrize(
    ("text", "why", "blanks"),
    [
        ("#### #.# ####", "long, but row 1", {"row": 2, "length": 3, "width": 4}),
        ("### #x# ###", "The signs are", {"row": 2, "sign": "X"}),
        ("XXX #.# ###", "The signs are", {"row": 1, "sign": "X"}),
        ("# # # # . # # # #", "between the rows", {}),
        ("``` ```", "no squares", {}),
        ("." * 53, "to a side", {"width": 53, "height": 1}),
        (".. " * 53, "to a side", {"width": 2, "height": 53}),
        ("." * 20_001, "at most", {}),
    ],
    ids=range(8),
)
def test_an_unclear_map_is_refused_with_the_cause(text, why, blanks):
    with pytest.raises(Refusal, match=why) as refused:
        read_board(text)
    assert blanks.items() <= refused.value.why.blanks.items()
