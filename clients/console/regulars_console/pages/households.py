"""Pages for joining two people on one line who are really the same person."""

from google.protobuf.timestamp_pb2 import Timestamp
from starlette.responses import Response

from regulars.v1 import contact_pb2 as pb
from regulars_console.pages.contacts import on_line_of
from regulars_console.web.links import contact_path
from regulars_console.web.routing import Pages
from regulars_console.web.visit import Visit

pages = Pages()


@pages.get("/contacts/{contact}/join/{other}", "change_workspace")
async def review_join(visit: Visit) -> Response:
    contact, other = await _pair(visit)
    if other is None:
        return _gone(visit, contact)
    return visit.render("contacts/join.html", contact=contact, other=other)


@pages.post("/contacts/{contact}/join/{other}", "change_workspace")
async def join(visit: Visit) -> Response:
    contact, other = await _pair(visit)
    for profile in contact.profiles:
        if theirs := other and on_line_of(profile.caller, other):
            request = pb.JoinPeopleRequest(caller=profile.caller, other_person=theirs.person)
            joined = await visit.ask(visit.client.contacts.JoinPeople, request)
            notice = "They are one person now, and either name finds them."
            return visit.redirect(contact_path(joined.contact.id), notice)
    return _gone(visit, contact)


async def _pair(visit: Visit) -> tuple[pb.Contact, pb.Contact | None]:
    request = pb.GetContactRequest(id=visit.path("contact"), as_of=Timestamp())
    got = await visit.ask(visit.client.contacts.GetContact, request)
    return got.contact, next((c for c in got.household if c.id == visit.path("other")), None)


def _gone(visit: Visit, contact: pb.Contact) -> Response:
    notice = "The other person is no longer on this line. They were joined, merged or erased."
    return visit.redirect(contact_path(contact.id), notice)
