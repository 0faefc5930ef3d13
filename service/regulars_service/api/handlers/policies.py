"""The handlers of PolicyService."""

from collections.abc import Set
from dataclasses import dataclass

from regulars.v1 import policy_pb2 as pb
from regulars_service.api.handlers.messages import (
    Enums,
    duration_from,
    optional,
    to_duration,
    to_time,
)
from regulars_service.domain import limits
from regulars_service.domain.errors import BadInput
from regulars_service.domain.policy import Category, Layer, Layers, Policy, ValueType
from regulars_service.domain.workspace import Actor
from regulars_service.rules import inputs
from regulars_service.rules.sharing import grants_among
from regulars_service.usecases.policies import Policies

_TYPES = Enums(ValueType, pb.ValueType, "VALUE_TYPE")
_EDITABLE = {pb.LAYER_PERSONAL: Layer.PERSONAL, pb.LAYER_TEAM: Layer.TEAM}


@dataclass(frozen=True)
class PolicyHandlers:
    policies: Policies

    async def GetPolicy(self, request: pb.GetPolicyRequest, actor: Actor) -> pb.GetPolicyResponse:
        layers, providers = await self.policies.get(actor, request.agent)
        return pb.GetPolicyResponse(
            personal=_to_layer(layers, Layer.PERSONAL, providers),
            team=_to_layer(layers, Layer.TEAM, providers),
            production=_to_layer(layers, Layer.PRODUCTION, providers),
        )

    async def SetPolicy(self, request: pb.SetPolicyRequest, actor: Actor) -> pb.SetPolicyResponse:
        revision = await self.policies.set(
            actor,
            request.agent,
            _editable(request.layer),
            _policy_from(request.policy) if request.HasField("policy") else None,
            optional(request, "enabled"),
            optional(request, "expect_revision"),
        )
        return pb.SetPolicyResponse(revision=revision)

    async def ClearPolicy(
        self, request: pb.ClearPolicyRequest, actor: Actor
    ) -> pb.ClearPolicyResponse:
        expected = optional(request, "expect_revision")
        await self.policies.clear(actor, request.agent, _editable(request.layer), expected)
        return pb.ClearPolicyResponse()

    async def PublishPolicy(
        self, request: pb.PublishPolicyRequest, actor: Actor
    ) -> pb.PublishPolicyResponse:
        expected = optional(request, "expect_revision")
        revision = await self.policies.publish(actor, request.agent, expected)
        return pb.PublishPolicyResponse(revision=revision)

    async def SwitchAgent(
        self, request: pb.SwitchAgentRequest, actor: Actor
    ) -> pb.SwitchAgentResponse:
        return pb.SwitchAgentResponse(
            revision=await self.policies.switch(actor, request.agent, request.enabled)
        )

    async def ListAgents(self, _: pb.ListAgentsRequest, actor: Actor) -> pb.ListAgentsResponse:
        response = pb.ListAgentsResponse()
        agents, providers = await self.policies.agents(actor)
        for name, layers in agents.items():
            grants = grants_among(agents, name, "")
            draft, live = layers.get(Layer.TEAM), layers.get(Layer.PRODUCTION)
            response.agents.add(
                name=name,
                published=live is not None,
                enabled=live is not None and live.policy.enabled,
                unpublished_changes=bool(draft and (not live or draft.policy != live.policy)),
                lacks_provider_key=live is not None and _lacks_key(live.policy, providers),
                receives_from=grants.givers if grants else (),
            )
        return response


def _editable(layer: pb.Layer.ValueType) -> Layer:
    if layer not in _EDITABLE:
        message = "must be LAYER_PERSONAL or LAYER_TEAM; only publishing writes production"
        raise BadInput("layer", message)
    return _EDITABLE[layer]


def _policy_from(message: pb.Policy) -> Policy:
    inputs.at_most(message.remember, limits.ITEMS_A_LIST, "policy.remember")
    remember = tuple(
        Category(
            name=category.name,
            description=category.description,
            examples=tuple(category.examples),
            type=_TYPES.from_proto(category.type, f"policy.remember[{i}].type", ValueType.STRING),
            single=category.single,
            required=category.required,
            pinned=category.pinned,
            verified_only=category.verified_only,
            expires_after=duration_from(category, "expires_after", f"policy.remember[{i}]."),
        )
        for i, category in enumerate(message.remember)
    )
    return Policy(
        enabled=optional(message, "enabled") is not False,
        remember=remember,
        forget=tuple(message.forget),
        tools=tuple(message.tools),
        model=message.model,
        languages=tuple(message.languages),
        shared_with=tuple(message.shared_with),
    )


def _lacks_key(policy: Policy, providers: Set[str]) -> bool:
    return bool(policy.model) and policy.model.partition(":")[0] not in providers


def _to_layer(layers: Layers, layer: Layer, providers: Set[str]) -> pb.PolicyLayer | None:
    if layer not in layers:
        return None
    policy = layers[layer].policy
    remember = [
        pb.Category(
            name=category.name,
            description=category.description,
            examples=category.examples,
            # The default stays unset, so that a policy reads back as it was written.
            type=pb.VALUE_TYPE_UNSPECIFIED
            if category.type is ValueType.STRING
            else _TYPES.to_proto(category.type),
            single=category.single,
            required=category.required,
            pinned=category.pinned,
            verified_only=category.verified_only,
            expires_after=to_duration(category.expires_after),
        )
        for category in policy.remember
    ]
    return pb.PolicyLayer(
        policy=pb.Policy(
            enabled=policy.enabled,
            remember=remember,
            forget=policy.forget,
            tools=policy.tools,
            languages=policy.languages,
            model=policy.model,
            shared_with=policy.shared_with,
        ),
        lacks_provider_key=_lacks_key(policy, providers),
        revision=layers[layer].revision,
        updated_at=to_time(layers[layer].updated_at),
    )
