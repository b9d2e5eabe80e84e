"""The words that head a column, title a list or close it."""

import re
import unicodedata
from enum import Enum, auto
from itertools import islice

from .values import ListRow


class Heading(Enum):
    FULL = auto()
    NAME = auto()  # the whole name, unless another column holds a part of it
    PERSON = auto()  # heads the names where nothing plainer does
    GIVEN = auto()
    MIDDLE = auto()
    FAMILY = auto()
    OTHER = auto()


_WORDS = {
    Heading.FULL: """fullname fullnames realname legalname nameandsurname firstandlastname firstlastname lastfirst
        姓名 氏名 全名 真实姓名 真實姓名 本名 フルネーム 中文姓名 漢字氏名 氏名漢字 성명""",
    Heading.NAME: "name names 名字 名前 なまえ 名称 名稱 이름 nom nombre nome naam имя фио",
    Heading.PERSON: """student students learner learners pupil pupils member members player players participant
        participants attendee attendees person people who nickname displayname preferredname englishname chinesename
        学生 學生 学员 學員 成员 成員 会员 會員 选手 選手 玩家 昵称 暱稱 英文名 中文名 英文姓名
        生徒 児童 受講者 受講生 参加者 參加者 会員 メンバー ニックネーム 表示名""",
    Heading.GIVEN: """first firstname firstnames given givenname givennames forename forenames fname 名 下の名前
        vorname prénom imię voornaam förnamn fornavn etunimi ad adı""",
    Heading.MIDDLE: "middle middlename middlenames middleinitial ミドルネーム",
    Heading.FAMILY: """last lastname lastnames family familyname surname surnames lname 姓 氏 姓氏 苗字 みょうじ
        nachname familienname nomdefamille apellido apellidos cognome achternaam фамилия
        sobrenome apelido nazwisko příjmení efternamn etternavn sukunimi soyad soyadı 성""",
    Heading.OTHER: """# № no nr num number id index rank email emailaddress mail phone phonenumber tel telephone mobile
        class classname group groupname team teamname school schoolname course coursename club clubname section grade
        year level age sex gender date dob birthday dateofbirth address city country note notes comment comments
        remarks score points status role timestamp username user userid login loginname account accountname password
        teacher teachername parent parentname guardian guardianname furigana kana reading pinyin romaji
        序号 序號 编号 編號 学号 學號 座号 座號 号码 號碼 班级 班級 班级名称 班級名稱 年级 年級 性别 性別 年龄 年齡
        邮箱 郵箱 电子邮件 電子郵件 电子邮箱 電郵 信箱 电话 電話 手机 手機 手机号 备注 備註 成绩 成績 拼音 注音
        用户名 用戶名 使用者名稱 账号 帳號 密码 密碼 家长姓名 家長姓名 学校 學校 日期
        番号 出席番号 学籍番号 学年 組 クラス クラス名 学校名 年齢 メール eメール メールアドレス 電話番号 備考 住所
        生年月日 ふりがな フリガナ よみがな よみ 読み カナ かな セイ メイ ローマ字 ユーザー名 ユーザ名 保護者氏名""",
}
_WEIGHTS = {Heading.FULL: 4, Heading.NAME: 4, Heading.OTHER: 2}
_HEADINGS = {word: heading for heading, words in _WORDS.items() for word in words.split()}
_WHOSE = re.compile(
    "^(?:student|learner|pupil|member|player|participant|attendee|child|your)s?|of(?:the)?(?:student|learner|pupil)s?$"
    "|^(?:学生|學生|学员|學員|成员|成員|会员|會員|选手|選手|玩家|生徒|児童|受講者|受講生|参加者|參加者|会員"
    "|你的|您的|お|ご)の?"
)
_BRACKETS = re.compile(r"[(\[【]([^()\[\]【】]*)[)\]】]")
_PARTS = re.compile("[ -.0-~]+|[^ -~]+")

_TOTAL = re.compile(
    r"(?:(?:grand |sub ?)?totals?(?: (?:number|no\.?))?(?: of)?(?: (?:students|learners|pupils|members|rows|names))?"
    r"|number of \w+|(?:sum|count)(?= ?[:=\d])|(?:class )?(?:average|median)|end of \w+"
    r"|points possible|max(?:imum|\.)? (?:points|score|marks?)|due date|[满滿満配][分点]|平均[分点]"
    r"|[合总總小共]?[计計]|[总總]?人[数數]|[总總]数|合[计計]人[数數]|平均|以上)"
    r"\s*(?:[:=(].*|\d+\s*\w*\.?)?"
    r"|共?\s*\d+\s*(?:[人名]|(?:students|learners|pupils|members|people|names|rows|records)\b.*)|\(\d+ rows?\)"
    r"|page \d+(?: ?(?:of|/) ?\d+)?|[-=_*~+| ]+|```\w*|※.*|# .*"
    r"|(?:printed|exported|generated|created|updated|last updated)(?: (?:on|by|at|from)\b|:| \d).*"
    r"|(?:notes?|source|teacher|date|备注|備註|備考|注|制表人?|製表人?|作成[日者]|担任|教师|教師|老师|老師)\s*:.*"
)
_STAFF = re.compile(
    r"(?:co|editing)?(?:teacher|instructor|tutor|coach|staff|ta|aide|assistant|admin(?:istrator)?|organi[sz]er|host|owner"
    r"|manager|observer|parent|guardian|relative)s?|[老教讲講][师師]|助教|教[员員练練]|先生|担任|班主任|家[长長]|保護者"
)
_ROLE_HEADING = re.compile(
    r"r(?:[oô]|uo|oo)ll?[aeio]?s?|type|papel|f[ou]n[cç]\w+|роль|.*(?:身[份分]|角色|役割|区分|역할)"
)
_TITLE = re.compile(
    r"\b(?:class|list|roster|register|beginners|term|semester|club|course|mahjong|riichi|report|export|(?:19|20)\d\d)\b"
    r"|:$|^#|^[【\[].*[】\]]$|接[龙龍]|名[单單簿册冊]|[班組]$|一覧|クラス|教室|講座|入[门門]|麻[将將雀]|年度|[学學]期"
)


def _fold(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).casefold()


def _look_up(text: str) -> Heading | None:
    word = re.sub(r"[^\w#]|_", "", text)
    rest = _WHOSE.sub("", word)
    # 生徒名 is a pupil's name, though 名 alone is a given name.
    return _HEADINGS.get(word) or (Heading.NAME if rest == "名" else _HEADINGS.get(rest))


def heading_of(cell: str) -> Heading | None:
    """What a column with this heading holds, whatever its case, width, spacing or asides. None if it is no heading."""
    text = _fold(cell[:100])
    found = [_look_up(part) for part in _PARTS.findall(_BRACKETS.sub("", text)) if part.strip()]  # as in Name/氏名
    heading = _look_up(text) or (found[0] if found and None not in found else None)
    aside = _look_up(" ".join(_BRACKETS.findall(text)))  # as in 氏名(フリガナ) and Name (first)
    narrowed = heading not in (None, Heading.OTHER) and aside in (Heading.OTHER, Heading.GIVEN, Heading.FAMILY)
    return aside if narrowed else heading


def headings_in(row: ListRow) -> dict[int, Heading]:
    """By column. A label and its value, such as "Name:" and "Tuesday club", are no headings."""
    found = {column: heading for column, cell in islice(row.cells.items(), 60) if (heading := heading_of(cell))}
    if {"名字", "名前"} <= set(row.cells.values()):  # Japanese, where 名字 is the family name
        found |= {column: Heading.FAMILY for column in found if row.cells[column] == "名字"}
    return {} if len(found) < len(row.cells) == 2 and row.first.endswith((":", "：")) else found


def header_weight(row: ListRow) -> int:
    """How strongly a row looks like the header: 4 or more is sure, and 3 may also be a learner's name or role."""
    return sum(_WEIGHTS.get(heading, 3) for heading in headings_in(row).values())


def is_footer(cell: str) -> bool:
    """Whether a cell is a total, a rule or the like. Page Turner and Count Basie are not."""
    return bool(_TOTAL.fullmatch(_fold(cell)))


def is_title(cell: str) -> bool:
    return bool(_TITLE.search(_fold(cell))) or is_footer(cell)


def is_staff(cell: str) -> bool:
    """A "Class tutor" is, and a "Tutor group" is not."""
    return any(map(_STAFF.fullmatch, _role_words(cell)[-1 if " " in cell else 0 :]))


def is_learner(cell: str) -> bool:
    return any(_HEADINGS.get(word) is Heading.PERSON for word in _role_words(cell))


def heads_roles(cell: str) -> bool:
    return any(map(_ROLE_HEADING.fullmatch, _role_words(cell)))


def _role_words(cell: str) -> list[str]:
    """The words of a short label, however it is written: "Class coach", CLASS_COACH or classCoach."""
    if "@" in cell or cell.count(" ") > 2:
        return []
    return re.findall(r"[^\W\d_]+", _fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell)))
