import os
import pty
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regulars.cli.importing.numbers import restored

ANA, LEO = "+34600123456", "+34611222333"
CLEAN = f'phone,first_name,allergies\n{ANA},Añá,"Nuts, eggs"\n{LEO},Leo,\n'
FACTS = {(ANA, "first_name", "Añá"), (ANA, "allergies", "Nuts, eggs"), (LEO, "first_name", "Leo")}

pytestmark = pytest.mark.usefixtures("clinic")


def held(cli):
    return {
        (entry["caller"]["id"] or entry["caller"]["number"], entry["category"], entry["value"])
        for entry in cli.json("changes", "-n", 0)["history"]
        if not entry["superseded"]
    }


def rows_with_problems(cli, *args):
    return {each["row"]: each["cause"] for each in cli.json("import", *args, code=2)["problems"]}


SAVED = {
    "clean": CLEAN,
    "excel": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "unicode text": f"Phone\tfirst_name\tAllergies\r{ANA}\tAñá\tNuts, eggs\r{LEO}\tLeo".encode(
        "utf-16"
    ),
    "semicolons": f"sep=;\nTeléfono;first_name;allergies;\n{ANA};Añá;Nuts, eggs;\n{LEO};Leo;N/A;",
    "title and gaps": "Patients,,\n,,\n" + CLEAN.replace("\n", "\n\n") + "Total: 2,,\n",
    "kept as text": CLEAN.replace(ANA, f"'{ANA}").replace(LEO, f'"=""{LEO}"""'),
    "lost plus": CLEAN.replace("+", ""),
    "decimals": CLEAN.replace(ANA, "34600123456.0").replace(LEO, "3.4611222333E+10"),
    "one fact a row": "number,category,value\n"
    + "".join(f'{number},{category},"{value}"\n' for number, category, value in sorted(FACTS)),
}


@pytest.mark.parametrize("form", SAVED)
def test_files_as_spreadsheets_save_them_give_the_same_facts(cli, save, form):
    assert cli.json("import", save(SAVED[form]))["added"] == 3
    assert held(cli) == FACTS
    assert cli.json("import", save(CLEAN))["existing"] == 3


def test_a_dry_run_counts_and_changes_nothing(cli, save):
    assert "Would add 3 entries" in cli("import", save(CLEAN), "--dry-run").stdout
    assert held(cli) == set()


def test_a_second_import_undoes_no_correction_or_erasure(cli, clinic, save):
    nuts = clinic.write("allergies", "Nuts, eggs")
    cli("import", save(CLEAN))
    cli("correct", nuts.id, "Nuts only")
    cli("forget", LEO, "--yes")
    before = held(cli)
    again = cli.json("import", save(CLEAN.replace("+", "00")))
    assert [again[name] for name in ("added", "existing", "changed", "erased")] == [0, 1, 1, 1]
    assert held(cli) == before


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        ("3.46E+10", "scientific"),
        ('"3,46001E+10"', "scientific"),
        ("34600100000", "rounds"),
        ("-1145", "subtraction"),
        ("#NAME?", "error"),
        # A German mobile without its zero reads as a line in Texas.
        ("15123456789", "leading zero"),
        ("600123456", "--region"),
        ("+34600", "too few"),
        ("Anonymous", "withheld"),
        ("+266696687", "withheld"),
        ("", "no number"),
    ],
)
def test_a_mangled_number_is_reported_by_row_and_the_rest_imported(cli, save, number, cause):
    problems = rows_with_problems(cli, save(f"{CLEAN}\n{number},Eva,Latex\n"))
    assert list(problems) == [5]
    assert cause in problems[5]
    assert held(cli) == FACTS


@given(st.integers(10**6, 10**15), st.integers(0, 15), st.sampled_from(["E", "f", ",f"]))
def test_a_number_formatted_as_a_quantity_comes_back_whole_or_not_at_all(number, places, style):
    try:
        assert restored(format(number, f"{style[:-1]}.{places}{style[-1]}")) == str(number)
    except ValueError:
        assert style == "E"


def test_with_a_region_numbers_that_lost_their_zero_are_read_rightly(cli, save):
    cli("workspace", "set", "--region", "GB")
    cli("import", save("mobile,allergies\n7400123456,Latex\n07400 123456,Nuts\n"))
    assert {caller for caller, _, _ in held(cli)} == {"+447400123456"}


def test_an_italian_landline_without_its_zero_is_not_taken_for_a_mobile(cli, save):
    cli("workspace", "set", "--region", "IT")
    problems = rows_with_problems(cli, save("phone,allergies\n331234567,Latex\n3331234567,Nuts"))
    assert list(problems) == [2]


def test_a_file_with_an_id_and_a_number_must_say_which_the_agent_sends(cli, save):
    file = save(f"Customer ID,Phone,allergies\n1042.0,{ANA},Latex\n")
    assert "--id-column" in cli("import", file, code=2).stderr
    cli("import", file, "--id-column", "customer id")
    assert held(cli) == {("1042", "allergies", "Latex")}
    assert cli.json("forget", ANA, "--yes")["receipt"]["facts"] == 1


def test_columns_are_named_renamed_and_left_out(cli, clinic, save):
    clinic.publish(forget=["payments"])
    file = save(f"Línea,Alergias,Notes,Payments\n{ANA},Latex,Rude,Owes 20\n")
    assert "--number-column" in cli("import", file, code=2).stderr
    options = ("--number-column", "linea", "--map", "Alergias=allergies", "--skip")
    assert "Línea, Alergias" in cli("import", file, *options, "Note", code=2).stderr
    assert "forgets it: Payments" in cli("import", file, *options, "Notes").stdout
    assert held(cli) == {(ANA, "allergies", "Latex")}


def test_people_who_share_a_line_are_not_made_one(cli, clinic, save):
    file = save(f"phone,name,allergies\n{ANA},Ana,Penicillin\n{ANA},Leo,Latex\n")
    assert list(rows_with_problems(cli, file)) == [2, 3]
    cli("import", file, "--person-column", "name")
    assert clinic.values(caller={"number": ANA, "person": "leo"}) == ["Latex"]


def test_each_callers_rows_apply_in_order_of_date(cli, clinic, save):
    clinic.publish(remember=[{"name": "doctor", "single": True}])
    visits = [("Vega", "27/03/2024"), ("Vega", "01/02/2022"), ("Osei", "44958")]
    numbers = [f"+3460012{n:04}" for n in range(8)]
    rows = [f"{number},{doctor},{day}" for doctor, day in visits for number in numbers]
    assert cli.json("import", save("\n".join(["phone,doctor,since", *rows])))["added"] == 24
    assert held(cli) == {(number, "doctor", "Vega") for number in numbers}
    history = cli.json("changes", numbers[0])["history"]
    assert [entry["since"][:10] for entry in history] == ["2024-03-27", "2023-02-01", "2022-02-01"]


def test_a_date_that_could_be_two_days_is_not_guessed(cli, clinic, save):
    clinic.publish(remember=[{"name": "birthday", "type": "VALUE_TYPE_DATE"}])
    file = save(f"phone,birthday\n{ANA},01/02/1984\n")
    assert "--dates" in rows_with_problems(cli, file)[2]
    cli("import", file, "--dates", "mdy")
    assert held(cli) == {(ANA, "birthday", "1984-01-02")}


def test_a_bad_cell_or_row_is_reported_without_its_text(cli, save):
    file = save(f"phone,allergies,notes\n{ANA},Latex,{'long ' * 70}\n{LEO},Nuts, eggs,Shy\n")
    reported = cli("import", file, code=2).stderr.splitlines()
    assert [line.split(":")[0] for line in reported] == ["Row 2, notes", "Row 3"]
    assert held(cli) == {(ANA, "allergies", "Latex")}


def test_a_stray_quote_never_puts_one_callers_row_in_anothers_fact(cli, save):
    file = save(f'phone,allergies\n{ANA},"Latex\n{LEO},Nuts\n')
    assert "Row 2" in cli("import", file, code=2).stderr
    assert held(cli) == set()


def test_a_file_that_is_not_unicode_names_the_option_that_reads_it(cli, save):
    file = save(CLEAN.encode("cp1252"))
    assert "line 2" in cli("import", file, code=2).stderr
    cli("import", file, "--encoding", "cp1252")
    assert held(cli) == FACTS


def test_an_import_stopped_by_the_quota_goes_on_where_it_stopped(cli, clinic, server, save):
    admin = cli.but(key=server.key)
    admin("workspace", "quota", clinic.workspace_id, 1)
    assert "adds only what is missing" in cli("import", save(CLEAN), code=1).stderr
    admin("workspace", "quota", clinic.workspace_id, "none")
    assert cli.json("import", save(CLEAN))["added"] == 2


def test_a_terminal_gets_a_progress_bar(cli, save):
    screen, terminal = pty.openpty()
    with cli.start("import", save(CLEAN), stderr=terminal) as process:
        assert "Added 3 entries" in process.stdout.read()
    assert b"3/3" in os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (f"{ANA},Latex\n", "no header"),
        (f"phone,category\n{ANA},allergies\n", "--value-column"),
        (f"phone,mobile,allergies\n{ANA},{LEO},Latex\n", "--number-column"),
        ("id,allergies\nTotal,3\n", "totals"),
        ("id,allergies\n1.23457E+15,Latex\n1234567890123450000,Nuts\n", "15 digits"),
    ],
)
def test_a_file_that_cannot_be_read_safely_names_the_cause(cli, save, text, cause):
    assert cause in cli("import", save(text), code=2).stderr
    assert held(cli) == set()


def test_what_is_left_out_or_unknown_to_the_policy_is_named(cli, save):
    printed = cli("import", save(f",phone,category,value,notes\n0,{ANA},pets,A cat,Shy\n")).stdout
    assert "Not imported: notes, column 1." in printed
    assert "recalled too: pets." in printed


GOOGLE = f"""\
First Name,Photo,Labels,E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Label,Phone 1 - Value,\
Phone 2 - Label,Phone 2 - Value,Address 1 - Formatted,Address 1 - City,\
Custom Field 1 - Label,Custom Field 1 - Value
Ana,,* myContacts,* Home,a@example.com ::: b@example.com,Mobile,{ANA} ::: +34911222333,,,,,,
Leo,https://example.com/leo,,,,,,Mobile,{LEO},"1 Sol St
Vigo",Vigo,Allergies,Latex
"""


@pytest.mark.parametrize("label", [" - Label", " - Type", "_label"])
def test_google_contacts_are_imported_under_each_of_their_numbers(cli, save, label):
    file = save(GOOGLE.replace(" - Label", label))
    assert "Not imported: Photo, Labels" in cli("import", file).stdout
    anas = [("First Name", "Ana"), ("E-mail", "a@example.com"), ("E-mail", "b@example.com")]
    assert held(cli) == {
        *((number, *fact) for number in (ANA, "+34911222333") for fact in anas),
        (LEO, "First Name", "Leo"),
        (LEO, "Address", "1 Sol St Vigo"),
        (LEO, "allergies", "Latex"),
    }
    assert cli.json("import", file)["added"] == 0


def test_one_bad_number_does_not_cost_a_contact_the_others(cli, save):
    file = save(f"Name,Phone 1 - Value,Phone 2 - Value\nAna,+1 202 555 0143 x12,{ANA}\n")
    assert "has an extension" in rows_with_problems(cli, file)[2]
    assert held(cli) == {(ANA, "Name", "Ana")}


def test_a_row_is_not_taken_for_the_header_because_it_says_mobile(cli, save):
    assert "no header" in cli("import", save(f"Who,Kind,Line\nAna,Mobile,{ANA}\n"), code=2).stderr


def test_a_year_of_two_digits_gets_the_century_that_its_column_calls_for(cli, clinic, save):
    clinic.publish(remember=[{"name": n, "type": "VALUE_TYPE_DATE"} for n in ("dob", "renewal")])
    soon = datetime.now(UTC).year + 3
    rows = f"{ANA},3/14/62,,3/14/70\n{LEO},14-Mar-55,3/14/{soon % 100},\n"
    rows += f"+34622333444,3/4/{soon % 100}"
    cli("import", save(f"phone,dob,renewal,since\n{rows}"))
    assert held(cli) == {
        (ANA, "dob", "1962-03-14"),
        (LEO, "dob", "1955-03-14"),
        (LEO, "renewal", f"{soon}-03-14"),
        ("+34622333444", "dob", f"{soon - 100}-03-04"),
    }
    assert cli.json("changes", ANA)["history"][0]["since"].startswith("1970-03-14")


def test_an_import_before_publishing_is_checked_against_the_draft(cli, save):
    cli("policy", "--agent", "shop", "--team", "--field", "visits:number")
    file = save(f"phone,visits\n{ANA},lots\n{LEO},3\n")
    assert "must be a number" in rows_with_problems(cli, file, "--agent", "shop")[2]
    assert held(cli) == {(LEO, "visits", "3")}


def test_what_is_older_than_the_held_fact_is_said_to_go_to_history(cli, clinic, save):
    clinic.publish(remember=[{"name": "doctor", "single": True}])
    clinic.write("doctor", "Dr. Osei")
    file = save(f"phone,doctor,since\n{ANA},Dr. Vega,2020-01-01\n")
    assert cli.json("import", file, "--dry-run")["history"] == 1
    assert "Added 0 entries; 1 straight to history" in cli("import", file).stdout
    assert "Added 0 entries; 1 already in history" in cli("import", file).stdout
    for said in ("Put in history", "Already in history"):
        assert said in cli("write", ANA, "doctor", "Dr. Ruiz", "--since", "2019-01-01").stdout
    assert clinic.values() == ["Dr. Osei"]
