"""What the reader of class lists found, in words."""

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from quizzes.rosters.text import SEPARATORS
from quizzes.rosters.values import ClassList, Fault, ListError, Notice, Option, Refusal, Remark

REFUSALS = {
    Refusal.EMPTY: _("The list is empty."),
    Refusal.NO_NAMES: _("Nothing in the list looks like a name."),
    Refusal.TOO_LARGE: _("The list is larger than %(size)s."),
    Refusal.TOO_MANY_ROWS: _("The list has more than %(limit)s rows."),
    Refusal.TOO_MANY_CELLS: _("The list has more than %(limit)s cells. Copy only the names."),
    Refusal.UNPACKED_TOO_LARGE: _("The workbook unpacks to more than %(size)s. Copy only the names."),
    Refusal.OLD_XLS: _("This is an old Excel file. Save it as xlsx or CSV."),
    Refusal.PASSWORD_PROTECTED: _("The workbook has a password. Save a copy without one."),
    Refusal.STRICT_XLSX: _("The workbook is saved as Strict Open XML. Save it again as “Excel Workbook” or CSV."),
    Refusal.BROKEN_XLSX: _("The workbook is damaged, or of an unusual kind. Save it again as a plain xlsx or CSV."),
    Refusal.UNSUPPORTED_FORMAT: _("This kind of file cannot be read: %(format)s. Paste the names, or use xlsx or CSV."),
    Refusal.BAD_CHOICE: _("The list cannot be read with this choice. %(setting)s: %(value)s."),
}
REMARKS = {
    Fault.NO_NAME: _("Line %(line)s has no name: “%(text)s”."),
    Fault.NAME_TOO_LONG: _("Line %(line)s has a name of more than %(limit)s characters: “%(text)s”."),
    Fault.CONTROL_CHARACTER: _("Line %(line)s has a hidden control character, %(character)s: “%(text)s”."),
    Fault.LOST_CHARACTERS: _("Line %(line)s has lost characters: “%(text)s”. Save the list as xlsx or as UTF-8."),
    Fault.FORMULA_ERROR: _("Line %(line)s has a formula with no result: “%(text)s”."),
    Notice.SKIPPED: _("Line %(line)s was left out, as it does not seem to be a learner: “%(text)s”."),
    Notice.SAME_NAME: _("Lines %(first_line)s and %(line)s both say “%(text)s”. Each gets an account."),
    Notice.UNUSUAL_NAME: _("Line %(line)s does not look like one name: “%(text)s”."),
    Notice.EXTRA_CELLS: _("Line %(line)s has more cells than headings, so a name may be cut: “%(text)s”."),
    Notice.UNLIKE_OTHERS: _("Line %(line)s is unlike the lines around it, and may not be a learner: “%(text)s”."),
    Notice.MAYBE_HEADINGS: _("Line %(line)s may be headings, not a learner: “%(text)s”."),
    Notice.OTHER_ROLE: _("Line %(line)s may not be a learner: column %(column)s says that “%(text)s” is “%(role)s”."),
}
SETTINGS = {
    "encoding": _("Encoding"),
    "sheet": _("Sheet"),
    "separator": _("Separator"),
    "header": _("Headings"),
    "columns": _("Column with the names"),
}
_FORMATS = {
    "pdf": "PDF",
    "image": _("a picture"),
    "word": "Word",
    "rtf": "RTF",
    "opendocument": "OpenDocument",
    "xlsb": "xlsb",
    "markup": "HTML / XML",
    "archive": _("a compressed archive"),
    "binary": _("binary data"),
}
_SEPARATORS = SEPARATORS | {
    "tab": _("Tabs"),
    "semicolon": _("Semicolons"),
    "comma": _("Commas"),
    "spaces": _("Runs of spaces"),
    "none": _("None: each line is a name"),
    "every": _("Every separator parts two names"),
}
_ENCODINGS = {"cp932": "Shift-JIS", "cp949": "EUC-KR", "big5": "Big5", "mac-roman": "Mac Roman"}


def refusal(error: ListError) -> str:
    values = error.values
    worded = {
        "size": filesizeformat(int(values.get("limit", 0))),
        "format": _FORMATS.get(str(values.get("format")), ""),
        "setting": SETTINGS.get(str(values.get("setting")), ""),
    }
    return str(REFUSALS[error.code]) % {**values, **worded}


def remark(found: Remark) -> str:
    return str(REMARKS[found.code]) % {"line": found.line, **found.values}


def encoding_note(found: ClassList) -> str:
    """A list that is not Unicode always says how it was read, for no guess at its encoding is safe."""
    choice = found.choices.get("encoding")
    if not choice or choice.value.startswith("utf"):
        return ""
    message = gettext("The file is not Unicode, and was read in the encoding %(encoding)s. Check the names' letters.")
    return message % {"encoding": option_name("encoding", choice.options[0])}


def option_name(setting: str, option: Option) -> str:
    value = option.value
    if setting == "header":
        return gettext("No headings") if value == "none" else gettext("Down to line %(line)s") % {"line": value}
    if setting == "columns":
        return f"{value}: {option.label}" if option.label else value
    names = {
        "separator": _SEPARATORS.get(value, value),
        "encoding": _ENCODINGS.get(value, value.upper().replace("WINDOWS", "Windows")),
    }
    return str(names.get(setting, value))
