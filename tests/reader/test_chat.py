import json

NUMBER = "+34 600 12 34 56"


def test_a_second_chat_recalls_the_first_and_no_real_contact_is_touched(clinic, cli_for):
    cli = cli_for(clinic.api.new_key("operator"))
    first = cli("chat", "--as", NUMBER, input="agent: Any allergies?\nJust latex.\n/bye\nIgnored")
    assert 'kept [allergies] Just latex (from "Just latex.")' in first.stdout
    second = cli("chat", "--as", "+34600123456", input="Are the gloves safe for me?\n").stdout
    assert "> Are the gloves safe for me?\n  recalls [allergies] Just latex" in second
    assert second.count("kept [") == second.count("kept [summary]")
    assert clinic.facts() == {}
    assert "latex" not in cli("chat", "--as", NUMBER, "--fresh", input="Hello\n").stdout


def test_the_hang_up_says_what_was_dropped_and_why(line_of, cli):
    line_of({"name": "allergies", "verified_only": True})
    said = "I'm allergic to latex.\n"
    dropped = "dropped [allergies] I'm allergic to latex, because it needs a verified call"
    assert dropped in cli("chat", "--as", NUMBER, input=said).stdout
    assert "kept [allergies]" in cli("chat", "--as", NUMBER, "--verified", input=said).stdout
    assert "held already" in cli("chat", "--as", NUMBER, "--verified", input=said).stdout


def test_json_has_a_line_for_the_greeting_each_turn_and_the_hang_up(clinic, cli):
    output = cli("chat", "--as", NUMBER, "--json", input="Hi, I'm Ana\n").stdout
    greeting, turn, hang_up = map(json.loads, output.splitlines())
    assert (greeting["turn"], turn["turn"]) == ("", "Hi, I'm Ana")
    assert hang_up["remember"]["operations"][0]["entry"]["value"] == "Ana"


def test_a_withheld_number_says_that_nothing_is_kept(clinic, cli):
    result = cli("chat", "--as", "number:anonymous", input="I'm allergic to latex\n", code=1)
    assert "withheld" in result.stderr


def test_a_turn_too_long_to_be_a_query_is_still_remembered(clinic, cli):
    result = cli("chat", "--as", NUMBER, input="Hello. " * 700 + "I'm allergic to latex.\n")
    assert "nothing recalled" in result.stderr
    assert "kept [allergies]" in result.stdout


def test_typed_text_cannot_drive_the_terminal(clinic, cli):
    assert "\x1b" not in cli("chat", "--as", NUMBER, input="I'm allergic to \x1b]0;x\x07\n").stdout
