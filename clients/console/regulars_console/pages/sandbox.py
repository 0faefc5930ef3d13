"""Trying a call, turn by turn, in the key's own sandbox."""

from dataclasses import replace

from grpc import RpcError
from starlette.responses import Response

from regulars.v1 import memory_pb2 as pb
from regulars_console.trial_call import STEPS_A_CALL, Step, TrialCall
from regulars_console.web.links import link
from regulars_console.web.problems import Problem, bad_input, for_form
from regulars_console.web.routing import Pages
from regulars_console.web.visit import Visit
from regulars_console.wording import counted

# From the range that is set aside for fiction.
_SAMPLE_NUMBER = "+1 202 555 0142"
_CHARACTERS_A_TURN = 2_000
_OTHER_CALL = Problem(
    409,
    "That call is over",
    "Another tab has ended it or started a new one. Open the sandbox again.",
)

pages = Pages()


@pages.get("/sandbox", "use_sandbox")
async def set_up(visit: Visit, problem: Problem | None = None) -> Response:
    call = visit.session.call
    values = {
        "agent": visit.query("agent") or (call.agent if call else ""),
        "caller.number": call.number if call else _SAMPLE_NUMBER,
    }
    return visit.render(
        "sandbox/start.html",
        problem=problem,
        values=values | visit.form,
        agents=[(agent.name, agent.name) for agent in await visit.agents()],
        open_call=call if call and call.steps and not call.result else None,
    )


@pages.post("/sandbox", "use_sandbox")
async def start(visit: Visit) -> Response:
    call = TrialCall(
        visit.text("agent"),
        visit.text("caller.number"),
        visit.text("caller.person"),
        bool(visit.text("verified")),
    )
    try:
        if call.verified:
            proof = pb.VerifyRequest(
                agent=call.agent, caller=call.caller, call_id=call.id, signed_in=True, sandbox=True
            )
            await visit.ask(visit.client.memory.Verify, proof)
        call.greeting = await _recall(visit, call, "", "")
    except RpcError as error:
        return await set_up(visit, for_form(error))
    visit.session.call = call
    return visit.redirect("/sandbox/call")


@pages.get("/sandbox/call", "use_sandbox")
async def show_call(visit: Visit, problem: Problem | None = None) -> Response:
    call = visit.session.call
    if call is None:
        return visit.redirect("/sandbox")
    layers = call.layers if call.result else await visit.layers(call.agent)
    layer = next(iter(layers), None)
    policy = layers[layer].policy if layer else None
    return visit.render("sandbox/call.html", call=call, layer=layer, policy=policy, problem=problem)


@pages.post("/sandbox/call", "use_sandbox")
async def take_turn(visit: Visit) -> Response:
    call = _call_of_form(visit)
    agent_says, caller_says = visit.text("agent_says"), visit.text("caller_says")
    if problem := _objection(visit, call):
        return await show_call(visit, problem)
    try:
        steps = list(call.steps)
        if agent_says or caller_says:
            steps.append(
                Step(agent_says, caller_says, await _recall(visit, call, agent_says, caller_says))
            )
        # The call takes the new step only once nothing can fail, so a retry doesn't repeat it.
        if visit.text("hang_up"):
            call.layers = await visit.layers(call.agent)
            call.result = await _remember(visit, replace(call, steps=steps))
        call.steps = steps
    except RpcError as error:
        return await show_call(visit, for_form(error))
    return visit.redirect("/sandbox/call")


@pages.post("/sandbox/empty", "use_sandbox")
async def empty(visit: Visit) -> Response:
    call = _call_of_form(visit)
    request = pb.ResetRequest(
        agent=call.agent, caller=call.caller, reason="sandbox emptied", confirm=True, sandbox=True
    )
    try:
        done = await visit.ask(visit.client.memory.Reset, request)
    except RpcError as error:
        return await show_call(visit, for_form(error))
    visit.session.call = None
    erased = counted(done.receipt.entries, "entry", "entries")
    return visit.redirect(link("/sandbox", agent=call.agent), f"Erased {erased} from your sandbox.")


def _call_of_form(visit: Visit) -> TrialCall:
    call = visit.session.call
    if call is None or call.id != visit.text("call"):
        raise _OTHER_CALL.error()
    return call


def _objection(visit: Visit, call: TrialCall) -> Problem | None:
    spoken = [field for field in ("agent_says", "caller_says") if visit.text(field)]
    if spoken and call.result:
        return _OTHER_CALL
    if not spoken and not (visit.text("hang_up") and call.steps):
        return bad_input("caller_says", "Type what the caller says.")
    if spoken and len(call.steps) >= STEPS_A_CALL:
        return bad_input(spoken[-1], f"A trial call has {STEPS_A_CALL} turns at most. Hang up.")
    for field in spoken:
        if len(visit.text(field)) > _CHARACTERS_A_TURN:
            return bad_input(field, f"A turn has {_CHARACTERS_A_TURN:,} characters at most.")
    return None


async def _recall(visit: Visit, call: TrialCall, asked: str, said: str) -> pb.RecallResponse:
    context = replace(call, steps=[*call.steps[-3:], Step(asked, "", pb.RecallResponse())]).turns
    request = pb.RecallRequest(
        agent=call.agent,
        caller=call.caller,
        query=said,
        context=context,
        call_id=call.id,
        sandbox=True,
    )
    return await visit.ask(visit.client.memory.Recall, request)


async def _remember(visit: Visit, call: TrialCall) -> pb.RememberResponse:
    request = pb.RememberRequest(
        agent=call.agent, caller=call.caller, call_id=call.id, turns=call.turns, sandbox=True
    )
    request.started_at.FromDatetime(call.started_at)
    return await visit.ask(visit.client.memory.Remember, request)
