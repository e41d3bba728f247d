"""Reads values as people type them from a sheet: 25,000点, 2翻, 役満, 五萬, なし, an uma of 10-20."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from jantaku.language import InputError, Text
from jantaku.rules.choices import CHOICES
from jantaku.rules.spelling import plain
from jantaku.rules.tiles import Mark

YES = ("true", "yes", "on", "あり", "有り", "有", "アリ", "可", "○")
NO = ("false", "no", "off", "なし", "無し", "無", "ナシ", "不可", "×")
_UNIT = r"(?:点持ち|点返し|点|翻|飜|ハン|符|枚|分|円|人|位|着|本場|巡目|局|回|ポイント|pt|p|han|fu)?"
_NUMBER = re.compile(rf"¥?([-+±]?(?:\d{{1,9}}|\d{{1,3}}(?:,\d{{3}}){{1,2}})) ?{_UNIT}")
_MYRIADS = re.compile(rf"(?:(\d{{1,3}}(?:\.\d{{1,2}})?)万)?(?:(\d)千|(\d{{3,4}}))?{_UNIT}")
_POINT_FOR_COMMA = re.compile(r"(?<=\d)\.(?=\d00点)")  # 70.000点
_OF_EACH = re.compile("^(?:各|場に?)|(?:オール|ずつ|づつ|以上)$")
_ABOVE = re.compile("(.+?[0万千]点?)を?超(?:える?)?")
_KANJI_DIGITS = str.maketrans("一二三四五六七八九", "123456789")
UMA_NAMES = {
    "ゴットー": "5-10",
    "ワンツー": "10-20",
    "ワンスリー": "10-30",
    "ツースリー": "20-30",
    "ツーフォー": "20-40",
}
_DASH = " ?[-~〜ー‐–] ?"
_DASHED_UMA = re.compile(rf"\d{{1,6}}(?:{_DASH}\d{{1,6}}){{1,2}}")
_SEPARATOR = r"[\s,、・/\[\]\"']"
_LIMIT_SPELLINGS = {
    "マンガン": "満貫",
    "満願": "満貫",
    "ハネ満": "跳満",
    "ハネマン": "跳満",
    "w役満": "ダブル役満",
    "二倍役満": "ダブル役満",
}
_SHEET_WORDS = {
    "テンパイ連荘": "win-or-tenpai",
    "和了連荘": "win-only",
    "トリロン": "triple-ron",
    "半荘戦": "east-south",
    "半荘": "east-south",
    "東風": "east",
    "四捨五入": "nearest",
    "四風子連打": "four-winds",
    "四家リーチ": "four-riichi",
    "四開カン": "four-kans",
}
_FEW_MANGANS = {1: "mangan", 2: "baiman", 3: "sanbaiman"}
_SUIT_WORDS = {"m": "萬子|萬|万|マン|ワン", "p": "筒子|筒|ピン", "s": "索子|索|ソウ|ソー"}
_SPOKEN_NUMBERS = ("イー", "リャン", "サン", "スー", "ウー", "ロー", "チー", "パー", "キュー")
_UNNUMBERED = {"東": "1z", "南": "2z", "西": "3z", "北": "4z", "白": "5z", "發": "6z", "発": "6z", "中": "7z"}


@lru_cache(maxsize=2048)  # every key of every ruleset passes through it
def tidy(text: str) -> str:
    """Normalise typed text: full-width letters, capitals and the Japanese minus signs become their plain forms."""
    return re.sub("[−△▲]", "-", unicodedata.normalize("NFKC", text).strip().lower())


def number(text: str) -> int | str:
    """Read a number. Any other text is returned unchanged, so that validation refuses it by name."""
    if text in NO:
        return 0
    if (above := _ABOVE.fullmatch(text)) and isinstance(line := number(above[1]), int):
        return line + 100  # Scores run in hundreds, so this is the least that is above it.
    digits = _POINT_FOR_COMMA.sub(",", _OF_EACH.sub("", text).translate(_KANJI_DIGITS))
    if whole := _NUMBER.fullmatch(digits):
        return int(whole[1].replace(",", "").lstrip("±"))
    if (big := _MYRIADS.fullmatch(digits)) and (big[1] or big[2]):
        return int(Decimal(big[1] or 0) * 10_000) + int(big[2] or 0) * 1000 + int(big[3] or 0)
    return text


@lru_cache(maxsize=256)
def _plain_word(word: str) -> str:
    """Every ruleset has the same few words, and a restart reads two for each table."""
    return plain(word)


def choice(text: str, choices: Iterable[Any], labels: Mapping[str, Text] = CHOICES) -> Any:
    """Read one of the choices, written as its word or as its label in either language."""
    words = [word for word in choices if isinstance(word, str)]
    if not words:
        return number(text)
    if text in words:
        return words[words.index(text)]
    if (meant := _SHEET_WORDS.get(_plain_word(text))) in words:
        return meant
    labelled = [(word, tidy(label)) for word in words for label in labels.get(word, ())]
    as_labelled = [word for word, label in labelled if label == text]
    shown = iter(as_labelled or (word for word, label in labelled if _plain_word(label) == _plain_word(text)))
    nothing = (word for word in ("none", "never") if word in words and text in NO)
    return next(shown, None) or next(nothing, text)


def items(text: str) -> list[str]:
    """Split a list. Commas separate its items, so 1,000 is two of them."""
    return [item for item in re.split(r"[\s,、/\[\]\"']+", tidy(text)) if item not in ("", "none", "なし", "無し")]


def labelled_items(text: str, labels: Iterable[Text]) -> list[str]:
    """Split a list, keeping each label whole even if it holds a space, a comma or a dot."""
    longest_first = sorted((tidy(word) for label in labels for word in label), key=len, reverse=True)
    whole = "".join(f"{re.escape(word)}(?={_SEPARATOR}|$)|" for word in longest_first)
    found = re.findall(f"{whole}(?:(?!{_SEPARATOR}).)+", tidy(text))
    return [item for item in found if items(item)]


def in_thousands(uma_text: str) -> str | None:
    """Return an uma such as 10-20 if it is in thousands of points. 1-3 is how 10-30 is spoken, and 300-600 is in P."""
    pair = re.fullmatch(rf"(\d{{1,2}}){_DASH}(\d{{1,2}})", UMA_NAMES.get(tidy(uma_text), tidy(uma_text)))
    if pair is None:
        return None
    small, large = sorted(map(int, pair.groups()))
    return f"{small}0-{large}0" if small < 5 and large < 10 else f"{small}-{large}"


def uma(text: str, players: int = 4) -> list[str]:
    """Read an uma. "10-20" is what the last two places pay: +20 +10 -10 -20, or among three +30 -10 -20."""
    written = UMA_NAMES.get(tidy(text), tidy(text))
    if not _DASHED_UMA.fullmatch(written):
        return items(text.replace("・", " "))
    figures = [int(figure) for figure in re.split(_DASH, written)]
    if len(figures) == 2:
        small, large = sorted(figures)
        ranks = (large, small, -small, -large) if players == 4 else (small + large, -small, -large)
        return [str(amount) for amount in ranks]
    first, second, third = figures
    if first == third and not second:
        return [str(first), "0", str(-third)]
    # 0-10-20 may be what each place pays, or what each takes from the bottom up.
    _, small, large = sorted(figures)
    paid = ",".join(uma(f"{small}-{large}", players))
    raise InputError(
        f"write what each place gains, from top down. If the last two pay {small} and {large}, that is {paid}",
        f"トップから順に増減を書いてください。下位の2人が {small} と {large} を払うなら {paid} です",
    )


def yaku_value(text: str) -> str:
    text = _LIMIT_SPELLINGS.get(text, text)
    if text in (*NO, "0"):
        return "off"
    limits = ("mangan", "haneman", "baiman", "sanbaiman", "yakuman", "double-yakuman", "triple-yakuman")
    if (limit := choice(text, limits)) in limits:
        return str(limit)
    digits = text.translate(_KANJI_DIGITS)
    if multiple := re.fullmatch(r"(\d{1,2})(?:倍満貫?|-mangan)", digits):
        return _FEW_MANGANS.get(int(multiple[1]), f"{int(multiple[1])}-mangan")
    han = r"(\d{1,2})(?:翻|飜|ハン| ?han)?"
    if less_open := re.fullmatch(rf"{han} ?(?:/|\((?:副露|鳴き|鳴いて|喰い下がり) ?) ?{han}\)?", digits):
        return f"{less_open[1]}/{less_open[2]}"
    return same[1] if (same := re.fullmatch(han, digits)) else text


def tiles(text: str) -> str:
    """Turn spoken tiles into the notation. 五筒×2 and 5ピン2枚 are two tiles, and 金五筒 is a gold one."""
    if text in NO:
        return ""
    text = text.replace("白ポッチ", "ポッチ白")
    for mark in filter(None, Mark):
        text = text.replace(CHOICES[mark.word].ja, mark)
    for digit, spoken in enumerate(_SPOKEN_NUMBERS, 1):
        text = text.replace(spoken, str(digit))
    text = re.sub("[花華]牌?", "f", text.translate(_KANJI_DIGITS).replace("・", " "))
    for letter, words in _SUIT_WORDS.items():
        text = re.sub(words, letter, text)
    text = "".join(_UNNUMBERED.get(character, character) for character in text)
    return re.sub(
        rf"([{''.join(Mark)}]?(?:\d[mpsz]|f)) ?(?:[×x*](\d)枚?|(\d)枚)",
        lambda some: some[1] * int(some[2] or some[3]),
        text,
    )
