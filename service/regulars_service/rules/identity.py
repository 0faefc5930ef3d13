"""Identifies a caller from what carriers and apps send. It never guesses between two lines."""

import re
import unicodedata
from urllib.parse import unquote

import phonenumbers
from phonenumbers import PhoneNumber, ValidationResult

from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import BadInput, Reason
from regulars_service.rules import inputs

_WORD = (
    r"(?:(?:anonymous|restricted|unavailable|unknown|private|blocked|withheld)"
    r"(?:[ _-]?(?:number|caller))?|no[ _-]?caller[ _-]?id)"
)
# "anonymous", "restricted", "unavailable", "blocked" and "unknown", as a keypad spells them.
_KEYPAD = r"1?(?:0{7,}|266696687|7378742833|86282452253|2562533|8656696)"
# These mean "withheld" even in an id. Bare digits, or "private@example.com", may well be someone's
# real id.
_WITHHELD_NAME = re.compile(
    rf"(?:[a-z]+:|sip_)?\+?{_WORD}|(?:[a-z]+:|sip_)?\+{_KEYPAD}|sips?:{_WORD}[@;].*"
    r"|(?:sips?:(?:.*@)?|anonymous@)[^@;]*\.invalid\.?(?:[:;?].*)?",
    re.IGNORECASE,
)
_WITHHELD_DIGITS = re.compile(rf"0*|{_KEYPAD}")
_IN_BRACKETS = re.compile(r'(?:"(?:[^"\\]|\\.)*"|[^<"]*)\s*<([^<>]*)>(?:;.*)?')
_SCHEME = re.compile(r"(sip_|[a-z][a-z0-9]*:)\s*(.*)", re.IGNORECASE)
_PHONE_SCHEMES = {"tel:", "whatsapp:", "sms:", "rcs:", "sip_", "sip:", "sips:"}
_BUSINESS_SCOPED_ID = re.compile(r"[A-Z]{2}\.(?:ENT\.)?[A-Za-z0-9]{6,}")
# What follows the account's digits names one of its devices.
_WHATSAPP_ADDRESS = re.compile(
    r"\+?(\d+)(?:[._]\d+)?(?::\d+)?@(?:s\.whatsapp\.net|c\.us|hosted|(?P<hidden>(?:hosted\.)?lid))",
    re.IGNORECASE,
)
_EXTENSION = re.compile(
    r"^[^\w;]*(?:\d[^\w;]*){7,15}(?:x|ext[a-zãó]*|poste|ramal|anexo|int(?:erno)?|durchwahl|dw|[pw#,;])"
    r"\W*\d{1,6}\W*$|;ext=",
    re.IGNORECASE,
)
_DIALLED = re.compile(r"[(\s]*\+?[\d\s()./\-‐-―−]*")
_SPREADSHEET_DECIMAL = re.compile(r"\+?\d{7,}[.,]0+")
# WhatsApp spells these lines two ways.
_SECOND_SPELLINGS = [
    (re.compile(r"521(\d{10})"), r"52\1"),
    (re.compile(r"54([1-8]\d{9})"), r"549\1"),
    (re.compile(r"55([1-9]{2})([6-9]\d{7})"), r"55\g<1>9\2"),
]
_SHORTEST_LINE = 7


def identify(given: Caller, region: str, field: str = "caller") -> Caller | None:
    """Returns the caller in canonical form, or None if id and number are missing or withheld."""
    app_id = unicodedata.normalize("NFC", inputs.name(given.id, f"{field}.id"))
    # Runtimes pass on a carrier's "anonymous" as an id too, and all such callers would be one.
    if app_id and _WITHHELD_NAME.fullmatch(_address(app_id)):
        app_id = ""
    number = _line(inputs.name(given.number, f"{field}.number"), region, f"{field}.number")
    person = person_key(inputs.name(given.person, f"{field}.person"))
    if not app_id and not number:
        return None
    return Caller(app_id, number, person)


def person_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def somebody(given: Caller | None, region: str, field: str = "caller") -> Caller:
    caller = identify(given or Caller(), region, field)
    if caller is None:
        raise BadInput(field, "needs an id, or a number that is not withheld")
    return caller


def region_code(given: str) -> str:
    region = given.strip().upper()
    if region and region not in phonenumbers.SUPPORTED_REGIONS:
        raise BadInput("region", "must be an ISO 3166 country code, such as ES or GB")
    return region


def _address(text: str) -> str:
    """Returns the address without a display name or invisible characters.

    Phones copy direction marks along with a number.
    """
    if not text.isascii():
        plain = unicodedata.normalize("NFKC", text)
        text = "".join(c for c in plain if unicodedata.category(c) != "Cf")
    bracketed = _IN_BRACKETS.fullmatch(text) if "<" in text else None
    return (bracketed[1] if bracketed else text).strip()


def _line(given: str, region: str, field: str) -> str:
    address = _address(given)
    if not address or _WITHHELD_NAME.fullmatch(address):
        return ""
    schemed = _SCHEME.fullmatch(address)
    scheme, rest = (schemed[1].lower(), schemed[2]) if schemed else ("", address)
    if scheme and scheme not in _PHONE_SCHEMES:
        return scheme + rest if rest else ""
    if _BUSINESS_SCOPED_ID.fullmatch(rest):
        return rest
    if not scheme.startswith("sip") and (whatsapp := _WHATSAPP_ADDRESS.fullmatch(rest)):
        if whatsapp["hidden"]:
            # These digits stand in for a hidden number, and may spell a stranger's.
            return f"{whatsapp[1]}@lid"
        scheme, rest = "whatsapp:", whatsapp[1]

    user, _, host = rest.partition("@") if scheme.startswith("sip") else (rest, "", "")
    user, _, parameters = unquote(user).partition(";")
    dialled = _DIALLED.fullmatch(user) is not None
    digits = "".join(str(int(c)) for c in user if c.isdecimal())
    if dialled and _WITHHELD_DIGITS.fullmatch(digits):
        return ""
    international = "+" in user or scheme == "whatsapp:"
    if host and not (dialled and (international or len(digits) >= _SHORTEST_LINE)):
        # A name or an extension means something only at its own host.
        return f"sip:{user}@{re.split('[;?]', host)[0].lower()}"
    if _SPREADSHEET_DECIMAL.fullmatch(user):
        raise BadInput(field, "ends in a decimal point and zeros, as a spreadsheet writes numbers")
    if _EXTENSION.search(f"{user};{parameters}"):
        raise BadInput(field, "has an extension; name people who share a line with `person`")
    if not dialled:
        raise BadInput(field, "is not a phone number, a SIP address or a handle like client:NAME")
    if not international and (context := re.search(r"phone-context=\+([\d-]+)", parameters)):
        digits, international = context[1].replace("-", "") + digits, True
    return _with_plus(digits, field) if international else _without_plus(digits, region, field)


def _with_plus(digits: str, field: str) -> str:
    number = _parse("+" + digits)
    if not number or not _is_possible(number):
        raise BadInput(field, "has too many or too few digits, or an unknown country code")
    return _e164(number)


def _without_plus(digits: str, region: str, field: str) -> str:
    national = _parse(digits, region) if region else None
    international = _parse("+" + digits.removeprefix("00"))
    readings = [number for number in (national, international) if number]
    lines = {_e164(number) for number in readings if phonenumbers.is_valid_number(number)}
    if not lines:
        # A range newer than the library's tables, or one kept for fiction and tests.
        if not _too_long_to_be_national(digits):
            readings = [national] if national else []
        lines = {_e164(number) for number in readings if _is_possible(number)}
    if len(lines) == 1:
        return lines.pop()
    if lines:
        cause = f"could be a national number in {region} or an international one"
    elif region:
        cause = f"is neither a national number in {region} nor an international one"
    else:
        cause = "is not an international number, and the workspace has no region for national ones"
    reason = Reason.BAD_INPUT if region and not lines else Reason.AMBIGUOUS_NUMBER
    raise BadInput(field, f"{cause}; send it with + and the country code", reason)


def _too_long_to_be_national(digits: str) -> bool:
    return len(digits) >= 12 or re.fullmatch(r"1(?:\d{3}555\d{4}|555\d{7})", digits) is not None


def _parse(text: str, region: str | None = None) -> PhoneNumber | None:
    """Parses a phone number into its canonical spelling, or returns None if it can't be parsed."""
    try:
        number = phonenumbers.parse(text, region)
        digits = _e164(number)[1:]
        for other, canonical in _SECOND_SPELLINGS:
            if found := other.fullmatch(digits):
                return phonenumbers.parse("+" + found.expand(canonical))
    except phonenumbers.NumberParseException:
        return None
    return number


def _is_possible(number: PhoneNumber) -> bool:
    return phonenumbers.is_possible_number_with_reason(number) == ValidationResult.IS_POSSIBLE


def _e164(number: PhoneNumber) -> str:
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
