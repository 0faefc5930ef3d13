from datetime import UTC, datetime

import pytest

from regulars.v1 import contact_pb2 as pb
from regulars.v1 import memory_pb2
from tests.support import as_caller, refused
from tests.support.api import NUMBER

LEO = {"id": "crm-7731", "number": "+447700900123"}


@pytest.fixture
def people(api):
    api.publish()
    api.publish("pharmacy")
    api.write("first_name", "María")
    api.write("allergies", "Allergic to penicillin", agent="pharmacy")
    api.write("First name", "Leo", caller=LEO)
    api.write("name", "Iker", caller={"number": NUMBER, "person": "the son"})
    api.write("first_name", "Nobody real", caller="+34600999999", sandbox=True)
    return api


def listed(api, **fields):
    return api.contacts.ListContacts(pb.ListContactsRequest(**fields))


def names(api, **fields):
    return [contact.name for contact in listed(api, **fields).contacts]


def get(api, caller=None, **fields):
    return api.contacts.GetContact(pb.GetContactRequest(caller=as_caller(caller), **fields))


def merge(api, *callers):
    ids = [get(api, caller).contact.id for caller in callers]
    return api.contacts.MergeContacts(pb.MergeContactsRequest(ids=ids)).contact


def test_contacts_are_listed_newest_first_across_agents(people):
    assert names(people) == ["Iker", "Leo", "María"]
    maria = listed(people).contacts[2]
    assert (maria.facts, maria.profiles[0].agents) == (2, ["clinic", "pharmacy"])
    assert names(people, caller=as_caller(NUMBER)) == ["Iker", "María"]
    assert names(people, caller=as_caller("anonymous")) == []


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("whatsapp:+34 600 12 34 56", ["Iker", "María"]),
        ("12 34 56", ["Iker", "María"]),
        ("+44 7700 900123", ["Leo"]),
        ("7700900", ["Leo"]),
        ("CRM-77", ["Leo"]),
        ("son", ["Iker"]),
        ("MARIA", ["María"]),
        ("penic allerg", ["María"]),
        ("nobody", []),
        ("%", []),
        ("') | !a & \\:*", ["María"]),
    ],
)
def test_search_finds_numbers_ids_people_and_words(people, query, found):
    assert names(people, query=query) == found


def test_a_key_finds_nothing_by_what_other_agents_keep(people):
    clinic = people.new_key("owner", agents=["clinic"])
    pharmacy = people.new_key("owner", agents=["pharmacy"])
    assert names(clinic, query="penicillin") == []
    assert names(pharmacy) == [""]
    assert [entry.value for entry in get(pharmacy, NUMBER).entries] == ["Allergic to penicillin"]
    with refused("NOT_FOUND"):
        get(pharmacy, id=get(people, LEO).contact.id)


def test_pages_of_a_common_word_reach_every_contact_once(api):
    api.publish()
    entries = [
        {
            "id": f"00000000-0000-4000-8000-{person:06}{fact:06}",
            "agent": "clinic",
            "caller": {"id": f"u{person}"},
            "kind": "KIND_FACT",
            "category": "notes",
            "value": "Prefers mornings" if person % 10 else "Prefers evenings",
            "since": {"seconds": fact},
        }
        for person in range(30)
        for fact in range(20)
    ]
    api.memory.Import(memory_pb2.ImportRequest(entries=entries))
    merge(api, {"id": "u1"}, {"id": "u29"}, {"id": "u10"})
    for query, count in [("mornings", 26), ("evenings", 3), ("", 28)]:
        ids, token = [], ""
        while True:
            page = listed(api, query=query, page_size=7, page_token=token)
            ids += [contact.id for contact in page.contacts]
            if not (token := page.next_page_token):
                break
        assert len(ids) == len(set(ids)) == count


def test_a_contact_can_be_read_as_of_a_past_date(api):
    api.publish()
    api.write("doctor", "Dr. Vega", since=datetime(2026, 3, 1, tzinfo=UTC))
    api.write("doctor", "Dr. Osei", since=datetime(2026, 6, 1, tzinfo=UTC), replace=True)

    def held(month):
        found = get(api, NUMBER, as_of=month and datetime(2026, month, 1, tzinfo=UTC))
        return [e.value for e in found.entries], [e.value for e in found.history]

    assert held(2) == ([], [])
    assert held(4) == (["Dr. Vega"], [])
    assert held(6) == held(None) == (["Dr. Osei"], ["Dr. Vega"])


def test_a_merge_groups_for_the_owner_and_leaves_entries_and_recall_alone(people):
    before = people.memory.Changes(memory_pb2.ChangesRequest()).history
    merged = merge(people, NUMBER, LEO)
    assert (merged.name, merged.facts, len(merged.profiles)) == ("María", 3, 2)
    assert names(people) == ["Iker", "María"]
    assert get(people, LEO).contact == merged
    assert people.values(caller=LEO) == ["Leo"]
    assert people.memory.Changes(memory_pb2.ChangesRequest()).history == before
    apart = people.contacts.UnmergeContacts(pb.UnmergeContactsRequest(id=merged.id)).contacts
    assert [contact.name for contact in apart] == ["María", "Leo"]
    assert names(people) == ["Iker", "Leo", "María"]


def test_one_profile_can_leave_a_merge_even_the_first(people):
    merged = merge(people, NUMBER, LEO, {"number": NUMBER, "person": "the son"})
    request = pb.UnmergeContactsRequest(id=merged.id, caller=as_caller(NUMBER))
    apart = people.contacts.UnmergeContacts(request).contacts
    assert [(c.name, len(c.profiles)) for c in apart] == [("Leo", 2), ("María", 1)]


def test_erasing_one_profile_of_a_merge_keeps_the_other(people):
    merged = merge(people, LEO, NUMBER)
    people.reset(caller=LEO, all_agents=True)
    assert get(people, id=merged.id).contact.name == "María"
    assert "crm-7731" not in str(listed(people))


def test_an_export_has_everything_held_about_a_person(people):
    leo = people.write("allergies", "Latex", caller=LEO, agent="pharmacy")
    people.memory.Retract(memory_pb2.RetractRequest(agent="pharmacy", id=leo.id))
    people.write("notes", "A trial", caller=LEO, sandbox=True)
    credential = pb.SetCredentialRequest(agent="clinic", caller=LEO, secret="4821")
    people.contacts.SetCredential(credential)
    for which in ({"id": get(people, LEO).contact.id}, {"caller": as_caller(LEO["number"])}):
        parts = list(people.contacts.ExportContact(pb.ExportContactRequest(**which)))
        assert parts[0].contacts[0].profiles[0].credential_agents == ["clinic"]
        assert [e.value for part in parts for e in part.entries] == ["Leo", "Latex"]
        assert [e.value for part in parts for e in part.sandbox_entries] == ["A trial"]
    with refused("NOT_FOUND"):
        list(people.contacts.ExportContact(pb.ExportContactRequest(caller={"id": "stranger"})))


def test_bad_requests_about_contacts_name_their_field(people):
    one = get(people, LEO).contact.id
    with refused("INVALID_ARGUMENT", field="id"):
        get(people)
    with refused("INVALID_ARGUMENT", field="ids"):
        people.contacts.MergeContacts(pb.MergeContactsRequest(ids=[one, one]))
    with refused("NOT_FOUND"):
        people.contacts.MergeContacts(pb.MergeContactsRequest(ids=[one, "nonsense"]))
    with refused("INVALID_ARGUMENT", field="page_token"):
        listed(people, query="leo", page_token=listed(people, page_size=1).next_page_token)
