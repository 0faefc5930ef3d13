"""Phone numbers and ids that have been through a spreadsheet.

The server reads numbers. This undoes the damage that can be undone, and stops the kinds that
would still pass there as somebody else's line.
"""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal

import phonenumbers
from phonenumbers import PhoneNumber, PhoneNumberType

_SCIENTIFIC = re.compile(r"\+?(\d(?:[.,]\d+)?)e\+?(\d{1,2})", re.IGNORECASE)
_DECIMAL = re.compile(r"(\+?\d+)[.,]0{1,2}|(\+?\d{7,})[.,]0+")
_THOUSANDS = re.compile(r"(\d{1,3}(?:[,'’]\d{3})+)(?:\.0+)?|(\d{1,3}(?:\.\d{3})+),0+")
_DIALLED = re.compile(r"[+\d ()./-]+")
_NO_PREFIX = re.compile(r"\(?[1-9][\d ()./-]*")
_MOBILE = (PhoneNumberType.MOBILE, PhoneNumberType.FIXED_LINE_OR_MOBILE)
_SAMPLE = 30
_AS_TEXT = "Format the column as text, and export it from its source again"


def restored(cell: str) -> str:
    """Undoes a spreadsheet's number formatting, or raises ValueError if digits were lost."""
    if found := _SCIENTIFIC.fullmatch(cell):
        if len(found[1].replace(",", "").replace(".", "")) != int(found[2]) + 1:
            raise ValueError(f"a spreadsheet cut it to scientific notation. {_AS_TEXT}")
        return str(int(Decimal(cell.replace(",", "."))))
    if found := _DECIMAL.fullmatch(cell) or _THOUSANDS.fullmatch(cell):
        return re.sub("[,.'’]", "", found[1] or found[2])
    return cell


def read_id(cell: str) -> str:
    if re.fullmatch(r"(grand |sub)?totals?:?", cell, re.IGNORECASE):
        raise ValueError("it is a row of totals")
    # Without a sign in its exponent, "12e45" is as likely a hexadecimal id.
    app_id = cell if re.fullmatch(r"\d+e\d+", cell, re.IGNORECASE) else restored(cell)
    if re.fullmatch(r"\d{15}0+", app_id):
        raise ValueError(f"a spreadsheet keeps only 15 digits, and the rest are zeros. {_AS_TEXT}")
    return app_id


class NumberColumn:
    def __init__(self, cells: Iterable[str], region: str) -> None:
        self._region = region
        numbers = []
        for cell in dict.fromkeys(cells):
            with suppress(ValueError):
                numbers.append(restored(cell))
        bare = [number for number in numbers if _NO_PREFIX.fullmatch(number)]
        self._all_international = bool(region) or _lost_only_the_plus(bare)
        with_plus = [number for number in numbers if number.startswith("+")][:_SAMPLE]
        codes = Counter(found.country_code for found in map(_valid, with_plus) if found)
        self._usual_code = max(codes, key=codes.__getitem__, default=None)

    def read(self, cell: str) -> str:
        """Returns the number to send to the server. Raises ValueError if it can't be trusted."""
        number = restored(cell)
        if re.fullmatch(r"-\d+([.,]\d+)?", number):
            raise ValueError(f"a spreadsheet worked it out as a subtraction. {_AS_TEXT}")
        if re.fullmatch(r"[1-9]\d*0{5}", number):
            raise ValueError(
                "it ends in zeros, as when a spreadsheet rounds it. If it is right, write it "
                "with + and the country code"
            )
        if _NO_PREFIX.fullmatch(number):
            self._check_bare(number)
        return number

    def line(self, number: str) -> str:
        """Returns a key that is the same for every spelling of a number, where that is clear."""
        if not _DIALLED.fullmatch(number):
            return number
        readings = (_valid(number, self._region), _valid(f"+{number.removeprefix('00')}"))
        lines = {_e164(found) for found in readings if found}
        return lines.pop() if len(lines) == 1 else number

    def _check_bare(self, number: str) -> None:
        if self._region:
            # In Italy, say, a landline without its zero can be a stranger's mobile.
            as_is, with_zero = _valid(number, self._region), _valid(f"0{number}", self._region)
            if as_is and with_zero and as_is != with_zero and len(number) < 10:
                raise ValueError(
                    "it may have lost a leading zero. Write it with + and the country code"
                )
        elif not self._all_international:
            found = _valid(f"+{number}")
            if not found or found.country_code != self._usual_code:
                raise ValueError(
                    "it has no +, so it may be a national number that lost its leading zero. Write "
                    "it with + and the country code, or run: regulars workspace set --region XX"
                )


def _lost_only_the_plus(bare: list[str]) -> bool:
    """Whether the numbers read as international ones, and not as one country's own mobiles."""
    sample = bare[:: len(bare) // _SAMPLE + 1]
    valid = {number: found for number in sample if (found := _valid(f"+{number}"))}
    if not valid or len(valid) < 0.9 * len(sample):
        return False
    return not any(
        all(
            (national := _valid(number, region))
            and national != found
            and phonenumbers.number_type(national) in _MOBILE
            for number, found in valid.items()
        )
        for region in phonenumbers.SUPPORTED_REGIONS
    )


def _valid(number: str, region: str = "") -> PhoneNumber | None:
    try:
        found = phonenumbers.parse(number, region or None)
    except phonenumbers.NumberParseException:
        return None
    return found if phonenumbers.is_valid_number(found) else None


def _e164(number: PhoneNumber) -> str:
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
