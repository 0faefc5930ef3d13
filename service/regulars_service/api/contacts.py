"""ContactService."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import dataclass

from regulars.v1 import contact_pb2 as pb
from regulars_service.api.messages import (
    caller_from,
    optional_caller,
    time_from,
    to_caller,
    to_entries,
    to_time,
)
from regulars_service.domain.contact import Contact
from regulars_service.domain.workspace import Actor
from regulars_service.usecases.contacts import Contacts
from regulars_service.usecases.verify import Verifier


@dataclass(frozen=True)
class ContactHandlers:
    contacts: Contacts
    verifier: Verifier

    async def ListContacts(
        self, request: pb.ListContactsRequest, actor: Actor
    ) -> pb.ListContactsResponse:
        caller = optional_caller(request)
        found, token = await self.contacts.search(
            actor, request.query, request.agent, caller, request.page_size, request.page_token
        )
        return pb.ListContactsResponse(contacts=map(_to_contact, found), next_page_token=token)

    async def GetContact(
        self, request: pb.GetContactRequest, actor: Actor
    ) -> pb.GetContactResponse:
        contact, holding, past = await self.contacts.get(
            actor, request.id, optional_caller(request), request.agent, time_from(request, "as_of")
        )
        return pb.GetContactResponse(
            contact=_to_contact(contact),
            entries=await to_entries(holding),
            history=await to_entries(past),
        )

    async def MergeContacts(
        self, request: pb.MergeContactsRequest, actor: Actor
    ) -> pb.MergeContactsResponse:
        merged = await self.contacts.merge(actor, list(request.ids))
        return pb.MergeContactsResponse(contact=_to_contact(merged))

    async def UnmergeContacts(
        self, request: pb.UnmergeContactsRequest, actor: Actor
    ) -> pb.UnmergeContactsResponse:
        apart = await self.contacts.unmerge(actor, request.id, optional_caller(request))
        return pb.UnmergeContactsResponse(contacts=map(_to_contact, apart))

    async def SetCredential(
        self, request: pb.SetCredentialRequest, actor: Actor
    ) -> pb.SetCredentialResponse:
        await self.verifier.set_credential(
            actor, request.agent, caller_from(request.caller), request.secret, request.remove
        )
        return pb.SetCredentialResponse()

    async def ExportContact(
        self,
        request: pb.ExportContactRequest,
        actor: Actor,
        still_allowed: Callable[[], Awaitable[Actor]],
    ) -> AsyncGenerator[pb.ExportContactResponse, None]:
        async for part in self.contacts.export(actor, request.id, optional_caller(request)):
            await still_allowed()
            yield pb.ExportContactResponse(
                contacts=map(_to_contact, part.contacts),
                entries=await to_entries(part.entries),
                sandbox_entries=await to_entries(part.sandbox_entries),
            )


def _to_contact(contact: Contact) -> pb.Contact:
    profiles = contact.profiles
    return pb.Contact(
        id=contact.id,
        name=next((profile.name for profile in profiles if profile.name), ""),
        profiles=[
            pb.Profile(
                caller=to_caller(profile.caller),
                agents=profile.agents,
                numbers=profile.numbers,
                credential_agents=profile.credential_agents,
            )
            for profile in profiles
        ],
        facts=sum(profile.facts for profile in profiles),
        updated_at=to_time(max((p.updated_at for p in profiles if p.updated_at), default=None)),
    )
