import re

import pytest

from quizzes.rosters import read_list
from quizzes.tests.rosters.files import NAMES, codes, lines, raw_xlsx, refusal, unzipped, xlsx, zipped

CLASS = [["Name"], *([name] for name in NAMES)]


def cell(reference, text):
    return f'<c r="{reference}" t="inlineStr"><is><t>{text}</t></is></c>'


def test_a_sheet_with_a_title_and_a_total_gives_its_names():
    rows = [["Spring class"], [], [None, "番号", "氏名"], *([None, n, name] for n, name in enumerate(NAMES))]
    found = read_list(xlsx([*rows, [None, "合計", "=COUNTA(C4:C9)"]]))
    assert lines(found) == list(enumerate(NAMES, 4))
    assert (found.problems, found.doubts) == ([], {})


def test_empty_and_hidden_sheets_are_passed_over():
    found = read_list(xlsx(Blank=[], Old=[["Name"], ["Old Learner"]], Class=CLASS, hidden=["Old"]))
    assert (found.names, found.choices["sheet"].value, found.doubts) == (NAMES, "Class", {})


def test_several_sheets_with_words_are_offered_and_the_one_with_a_heading_leads():
    data = xlsx(Cover=[["Welcome"]], Monday=CLASS, Friday=[["Name"], ["Other Learner"]])
    options = read_list(data).doubts["sheet"].options
    assert [option.value for option in options] == ["Monday", "Cover", "Friday"]
    assert options[2].samples == ("Other Learner",)
    assert read_list(data, sheet="Friday").names == ["Other Learner"]
    assert refusal(data, sheet="Sunday").values == {"setting": "sheet", "value": "Sunday"}


def test_a_cover_sheet_does_not_stand_in_for_a_list_that_is_too_long():
    assert refusal(xlsx(Cover=[["Welcome"]], Class=[["Test Learner"]] * 1100)).code == "too-many-rows"


def test_formulas_give_their_saved_result_and_are_never_calculated():
    cells = ['<c t="str"><f>B1</f><v>Test Learner</v></c>', "<c><f>1+1</f><v/></c>", '<c t="e"><v>#REF!</v></c>']
    found = read_list(raw_xlsx("".join(f"<row><c><v>1</v></c>{each}</row>" for each in cells)))
    assert found.names == ["Test Learner"]
    assert codes(found.problems) == [(2, "formula-error"), (3, "formula-error")]


@pytest.mark.parametrize("above", [[], [["Name"]]])
@pytest.mark.parametrize("place", range(3))
def test_a_formula_without_a_result_is_a_problem_even_alone_on_its_row(above, place):
    rows = [["Test Learner"], ["Robin Madeup"]]
    found = read_list(xlsx([*above, *rows[:place], ["=Other!A1"], *rows[place:]]))
    assert found.names == ["Test Learner", "Robin Madeup"]
    assert codes(found.problems) == [(len(above) + place + 1, "formula-error")]


def test_full_names_that_are_formulas_without_results_give_way_to_their_parts():
    found = read_list(xlsx([["First name", "Last name", "Full name"], ["Test", "Learner", '=A2&" "&B2']]))
    assert (found.names, found.problems) == (["Test Learner"], [])


def test_a_formula_whose_result_is_empty_is_an_empty_cell():
    found = read_list(raw_xlsx(f'<row>{cell("A1", "Test Learner")}</row><row><c t="str"><f>""</f><v></v></c></row>'))
    assert (found.names, found.problems, found.notes) == (["Test Learner"], [], [])


def test_formatted_text_is_joined_and_furigana_is_left_out():
    strings = "<si><r><t>試験</t></r><r><t> 太郎_x000D_</t></r><rPh sb='0' eb='2'><t>シケン</t></rPh></si>"
    assert read_list(raw_xlsx('<row><c t="s"><v>0</v></c></row>', strings=strings)).names == ["試験 太郎"]


@pytest.mark.parametrize("dimension", ["A1", "A1:XFD1048576"])
def test_declared_dimensions_and_far_off_cells_change_nothing(dimension):
    rows = f'<row r="1">{cell("XFD1", "Name")}</row><row r="9999">{cell("XFD9999", "Test Learner")}</row>'
    assert lines(read_list(raw_xlsx(rows, dimension=dimension))) == [(9999, "Test Learner")]


def test_a_sheet_that_spreads_too_far_is_refused():
    assert refusal(raw_xlsx(f'<row r="999999999999">{cell("A9", "Test Learner")}</row>')).code == "too-many-cells"


def test_a_part_that_is_listed_as_many_sheets_is_not_unpacked_for_each():
    parts = unzipped(xlsx(CLASS))
    parts["xl/workbook.xml"] = re.sub(rb"<sheet [^>]*>", lambda sheet: sheet[0] * 9, parts["xl/workbook.xml"])
    assert refusal(zipped(parts)).code == "broken-xlsx"


def test_a_strict_workbook_is_refused_as_one():
    usual, strict = b"schemas.openxmlformats.org/officeDocument/2006/", b"purl.oclc.org/ooxml/officeDocument/"
    parts = {name: part.replace(usual, strict) for name, part in unzipped(xlsx(CLASS)).items()}
    assert refusal(zipped(parts)).code == "strict-xlsx"


def test_entities_are_refused():
    data = raw_xlsx(f"<row>{cell('A1', '&a;')}</row>", prolog='<!DOCTYPE w [<!ENTITY a "Test Learner">]>')
    assert refusal(data).code == "broken-xlsx"


@pytest.mark.parametrize(("filler", "count"), [(" ", 21 * 2**20), ("<a/>", 700_001)])
def test_a_small_file_that_unpacks_to_too_much_is_refused(filler, count):
    assert refusal(raw_xlsx(filler * count)).code == "unpacked-too-large"
