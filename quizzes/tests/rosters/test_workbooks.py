import pytest

from quizzes.rosters import Entry, read_list
from quizzes.tests.rosters.files import NAMES, codes, raw_xlsx, refusal, unzipped, xlsx, zipped

CLASS = [["Name"], *([name] for name in NAMES)]


def cell(reference, text):
    return f'<c r="{reference}" t="inlineStr"><is><t>{text}</t></is></c>'


def test_a_sheet_with_a_title_and_a_total_gives_its_names():
    rows = [["Spring class"], [], [None, "番号", "氏名"], *([None, n, name] for n, name in enumerate(NAMES))]
    found = read_list(xlsx([*rows, [None, "合計", "=COUNTA(C4:C9)"]]))
    assert found.entries == tuple(Entry(line, name) for line, name in enumerate(NAMES, 4))
    assert (found.problems, found.doubts) == ((), {})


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
    rows = ['<c t="str"><f>B1</f><v>Test Learner</v></c>', "<c><f>1+1</f><v/></c>", "<c><f>B3&amp;C3</f></c>"]
    found = read_list(raw_xlsx("".join(f"<row>{row}</row>" for row in rows)))
    assert found.names == ["Test Learner", "=1+1"]
    assert codes(found.problems) == [(3, "formula-error")]


def test_formatted_text_is_joined_and_furigana_is_left_out():
    strings = "<si><r><t>試験</t></r><r><t> 太郎_x000D_</t></r><rPh sb='0' eb='2'><t>シケン</t></rPh></si>"
    assert read_list(raw_xlsx('<row><c t="s"><v>0</v></c></row>', strings=strings)).names == ["試験 太郎"]


@pytest.mark.parametrize("dimension", ["A1", "A1:XFD1048576"])
def test_declared_dimensions_and_far_off_cells_change_nothing(dimension):
    rows = f'<row r="1">{cell("XFD1", "Name")}</row><row r="999999999999">{cell("XFD9", "Test Learner")}</row>'
    assert read_list(raw_xlsx(rows, dimension=dimension)).entries == (Entry(999999999999, "Test Learner"),)


@pytest.mark.parametrize("respell", [str.upper, str.title, lambda name: name.replace("/", "\\")])
def test_part_names_may_differ_in_case_or_use_backslashes(respell):
    parts = unzipped(xlsx(CLASS))
    assert read_list(zipped({respell(name): part for name, part in parts.items()})).names == NAMES
    links = "xl/_rels/workbook.xml.rels"
    target = "/xl/worksheets/sheet1.xml"
    assert target.encode() in parts[links]
    parts[links] = parts[links].replace(target.encode(), respell(target).encode())
    assert read_list(zipped(parts)).names == NAMES


def test_a_strict_workbook_is_read():
    strict = {
        name: part.replace(
            b"schemas.openxmlformats.org/spreadsheetml/2006/", b"purl.oclc.org/ooxml/spreadsheetml/"
        ).replace(b"schemas.openxmlformats.org/officeDocument/2006/", b"purl.oclc.org/ooxml/officeDocument/")
        for name, part in unzipped(xlsx(CLASS)).items()
    }
    assert read_list(zipped(strict)).names == NAMES


def test_entities_are_refused():
    data = raw_xlsx(f"<row>{cell('A1', '&a;')}</row>", prolog='<!DOCTYPE w [<!ENTITY a "Test Learner">]>')
    assert refusal(data).code == "broken-xlsx"


@pytest.mark.parametrize(("filler", "count"), [(" ", 21 * 2**20), ("<a/>", 400_001)])
def test_a_small_file_that_unpacks_to_too_much_is_refused(filler, count):
    assert refusal(raw_xlsx(filler * count)).code == "unpacked-too-large"
