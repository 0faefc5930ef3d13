"""The handlers of ContactService."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import dataclass

from regulars.v1 import contact_pb2 as pb
from regulars_service.api.handlers.messages import (
    caller_from,
    optional_caller,
    time_from,
    to_contact,
    to_entries,
)
from regulars_service.domain.workspace import Actor
from regulars_service.usecases.contacts import Contacts
from regulars_service.usecases.moves import Moves
from regulars_service.usecases.verify import Verifier


@dataclass(frozen=True)
class ContactHandlers:
    contacts: Contacts
    moves: Moves
    verifier: Verifier

    async def ListContacts(
        self, request: pb.ListContactsRequest, actor: Actor
    ) -> pb.ListContactsResponse:
        caller = optional_caller(request)
        found, token = await self.contacts.search(
            actor, request.query, request.agent, caller, request.page_size, request.page_token
        )
        return pb.ListContactsResponse(contacts=map(to_contact, found), next_page_token=token)

    async def GetContact(
        self, request: pb.GetContactRequest, actor: Actor
    ) -> pb.GetContactResponse:
        contact, holding, past, household = await self.contacts.get(
            actor,
            request.id,
            optional_caller(request),
            request.entry_id,
            request.agent,
            time_from(request, "as_of"),
        )
        return pb.GetContactResponse(
            contact=to_contact(contact),
            entries=await to_entries(holding),
            history=await to_entries(past),
            household=map(to_contact, household),
        )

    async def MergeContacts(
        self, request: pb.MergeContactsRequest, actor: Actor
    ) -> pb.MergeContactsResponse:
        merged = await self.contacts.merge(actor, list(request.ids))
        return pb.MergeContactsResponse(contact=to_contact(merged))

    async def UnmergeContacts(
        self, request: pb.UnmergeContactsRequest, actor: Actor
    ) -> pb.UnmergeContactsResponse:
        apart = await self.contacts.unmerge(actor, request.id, optional_caller(request))
        return pb.UnmergeContactsResponse(contacts=map(to_contact, apart))

    async def JoinPeople(
        self, request: pb.JoinPeopleRequest, actor: Actor
    ) -> pb.JoinPeopleResponse:
        joined = await self.moves.join(actor, caller_from(request.caller), request.other_person)
        return pb.JoinPeopleResponse(contact=to_contact(joined))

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
                contacts=map(to_contact, part.contacts),
                entries=await to_entries(part.entries),
                sandbox_entries=await to_entries(part.sandbox_entries),
            )
