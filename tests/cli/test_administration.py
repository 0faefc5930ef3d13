import json
import stat

from regulars.v1.memory_pb2 import VerifyRequest
from tests.support import as_caller

ANA = "+34600123456"


def test_contacts_are_searched_merged_and_separated(cli, clinic):
    clinic.write("first_name", "Ana")
    clinic.write("allergies", "Latex", caller={"id": "patient-7"})
    (found,) = cli.json("contacts", "latex")["contacts"]
    assert cli.json("contacts", "search", "600123")["contacts"][0]["name"] == "Ana"
    cli("contacts", "merge", ANA, found["id"])
    assert "Latex" in cli("show", ANA).stdout
    cli("contacts", "unmerge", "patient-7")
    assert "Latex" not in cli("show", ANA).stdout
    assert "id:patient-7" in cli("contacts").stdout


def test_a_credential_comes_from_standard_input(cli, clinic):
    def verifies(call):
        request = VerifyRequest(
            agent="clinic", caller=as_caller(ANA), call_id=call, secret="blue42"
        )
        return clinic.memory.Verify(request).verified

    cli("contacts", "credential", ANA, input="", code=2)
    assert "blue42" not in cli("contacts", "credential", ANA, input="blue42\n").output
    assert verifies("first")
    cli("contacts", "credential", ANA, "--remove")
    assert not verifies("second")


def test_one_persons_export_has_nobody_else_in_it(cli, clinic, tmp_path):
    clinic.write("allergies", "Penicillin", caller={"number": ANA, "person": "ana"})
    clinic.write("allergies", "Latex", caller={"number": ANA, "person": "leo"})
    file = tmp_path / "ana.jsonl"
    assert "2 contacts" in cli("contacts", "export", ANA, file, code=2).stderr
    cli("contacts", "export", ANA, file, "--person", "Ana")
    contact, entry = map(json.loads, file.read_text().splitlines())
    assert (contact["record"], entry["value"]) == ("contact", "Penicillin")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_an_export_by_caller_says_what_it_left_out(cli, clinic):
    clinic.write("allergies", "Penicillin")
    clinic.write("allergies", "Latex", caller={"id": "patient-7"})
    assert cli("contacts", "export", ANA).stderr == ""
    merged = cli.json("contacts", "merge", ANA, "patient-7")["contact"]["id"]
    part = cli("contacts", "export", ANA)
    assert "Penicillin" in part.stdout and "Latex" not in part.stdout
    assert "under id:patient-7," in part.stderr and f"contacts export {merged}" in part.stderr
    whole = cli("contacts", "export", merged)
    assert "Penicillin" in whole.stdout and "Latex" in whole.stdout and whole.stderr == ""


def test_an_export_by_number_says_that_an_id_has_more_from_other_numbers(cli, clinic):
    clinic.write("allergies", "Penicillin", caller={"id": "patient-7", "number": ANA})
    assert cli("contacts", "export", ANA).stderr == ""
    clinic.write("allergies", "Latex", caller={"id": "patient-7", "number": "+34611222333"})
    part = cli("contacts", "export", ANA)
    assert "Latex" not in part.stdout and "under id:patient-7," in part.stderr


def test_a_key_is_made_used_and_revoked(cli, clinic):
    secret = cli("keys", "create", "auditor", "--role", "viewer", "--agent", "clinic").stdout
    viewer = cli.but(key=secret)
    assert "quota" not in viewer("workspace").stdout
    viewer("policy")
    viewer("policy", "--remember", "pets", code=4)
    assert secret.strip() not in cli("keys").stdout
    cli("keys", "revoke", cli.json("keys")["keys"][-1]["id"], "--yes")
    viewer("policy", code=4)


def test_retention_needs_confirming_and_the_region_does_not(cli, clinic):
    cli("workspace", "set", "--region", "es")
    cli("write", "600 12 34 56", "allergies", "Latex")
    assert clinic.values() == ["Latex"]
    cli("workspace", "set", "--retention", "90d", code=2)
    cli("workspace", "set", "--retention", "90", "--yes", code=2)
    assert "90 days" in cli("workspace", "set", "--retention", "90d", "--yes").stdout
    changed = cli.json("workspace", "set", "--retention", "forever", "--region", "none")
    assert "retention" not in changed["workspace"]
    assert changed["workspace"]["region"] == ""


def test_a_provider_key_is_stored_unseen_and_audited(cli):
    cli("workspace", "provider-key", "openai", input="sk-unseen\n")
    assert cli.json("workspace")["workspace"]["providers"] == ["openai"]
    audit = cli("workspace", "audit").stdout
    assert "SetProviderKey" in audit
    assert "sk-unseen" not in audit
    cli("workspace", "provider-key", "openai", "--remove")
    assert cli.json("workspace")["workspace"]["providers"] == []


def test_the_server_key_creates_limits_and_suspends_workspaces(cli, server, tmp_path):
    name, admin = tmp_path.name, cli.but(key=server.key)
    cli("workspace", "create", name, code=4)
    tenant = cli.but(key=admin("workspace", "create", name).stdout)
    tenant("policy", "--agent", "shop", "--remember", "sizes")
    admin("workspace", "quota", name, 0)
    assert "quota" in tenant("write", ANA, "sizes", "38", code=1).stderr
    admin("workspace", "quota", name, "none")
    admin("workspace", "suspend", name)
    tenant("write", ANA, "sizes", "38", code=4)
    admin("workspace", "resume", name)
    tenant("write", ANA, "sizes", "38")
    assert name in admin("workspace", "list").stdout


def test_the_time_zone_is_set_shown_and_dates_the_block(cli, clinic):
    assert "UTC" in cli("workspace").stdout
    cli("write", "id:ana", "allergies", "Latex", "--since", "2024-03-03T20:00:00Z")
    assert "Asia/Tokyo" in cli("workspace", "set", "--time-zone", "Asia/Tokyo").stdout
    assert "since 2024-03-04" in cli("recall", "id:ana", "--block").stdout
    for zone in ("Mars/Olympus", "../UTC", "+2"):
        assert "zone" in cli("workspace", "set", "--time-zone", zone, code=2).stderr
    assert cli.json("workspace", "set", "--region", "ES")["workspace"]["time_zone"] == "Asia/Tokyo"
    assert cli.json("workspace", "set", "--time-zone", "UTC")["workspace"]["time_zone"] == "UTC"


def test_a_retention_is_whole_days(cli):
    for period in ("36h", "86400.5s", "0d", "9999999999y"):
        assert "retention" in cli("workspace", "set", "--retention", period, "--yes", code=2).stderr
    assert "180 days" in cli("workspace", "set", "--retention", "6 months", "--yes").stdout
