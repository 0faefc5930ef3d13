"""The package as it is installed, and the manual's examples as they are printed."""

import json
import re

import pytest

from tests.sdk.programs import ALLERGY, NUMBER
from tests.sdk.typescript.project import MODULES, PACKAGE, evaluate, run, with_frameworks

MANUAL = (PACKAGE.parents[1] / "docs" / "typescript.md").read_text()
CALL, API, LIVEKIT, OPENAI = re.findall(r"^```ts\n(.*?)^```", MANUAL, re.M | re.S)


def compile_strictly(project, sources, *options):
    for name, source in sources.items():
        (project / name).write_text(source)
    types = ["--types", "node", "--typeRoots", MODULES / "@types"]
    target = ["--target", "es2022", "--module", "nodenext", "--skipDefaultLibCheck"]
    run(MODULES / ".bin" / "tsc", "--strict", *types, *target, *options, *sources, cwd=project)


def patient(example):
    """The machine may be too busy for the default deadline."""
    return example.replace("{ number:", "{ deadlineMs: 20_000, number:")


def test_it_brings_only_protobuf_and_connect(project):
    lock = json.loads((project / "package-lock.json").read_text())
    assert {name.removeprefix("node_modules/") for name in lock["packages"] if name} == {
        "regulars",
        "@bufbuild/protobuf",
        "@connectrpc/connect",
        "@connectrpc/connect-node",
    }


def test_the_manuals_call_and_api_examples_compile_and_run(project, env):
    compile_strictly(project, {"manual.ts": patient(CALL + API)})
    printed = run("node", "manual.js", cwd=project, env=env)
    assert f'- "allergies": "{ALLERGY}" (since' in printed
    assert "InvalidArgument value BAD_INPUT" in printed


@pytest.fixture(scope="module")
def frameworks(tmp_path_factory):
    """A project with the adapters' examples compiled. What they leave undefined is global."""
    project = with_frameworks(tmp_path_factory.getbasetemp())
    livekit = """
        declare const models: voice.AgentSessionOptions<{ visits: number }>;
        declare const receptionist: voice.Agent;
    """
    openai = """
        import type { RealtimeAgent, RealtimeTransportLayer } from "@openai/agents-realtime";
        declare const receptionist: RealtimeAgent, transport: RealtimeTransportLayer;
        declare const callerNumber: string, apiKey: string;
        export { session };
    """
    sources = {"livekit.ts": patient(LIVEKIT) + livekit, "openai.ts": patient(OPENAI) + openai}
    compile_strictly(project, sources, "--skipLibCheck")
    return project


def test_the_manuals_livekit_example_remembers_before_its_job_ends(frameworks, env, clinic, model):
    clinic.write("allergies", "Allergic to latex")
    source = f"""
        import {{ runWithJobContextAsync }} from "@livekit/agents";
        import {{ ParticipantKind }} from "@livekit/rtc-node";
        import {{ PipelinePhone, standInJob }} from "./livekit_phone.mjs";
        import {{ Script }} from "./script.mjs";

        const script = new Script(), phone = new PipelinePhone(script);
        globalThis.models = phone.models();
        globalThis.receptionist = phone.newAgent("Be brief.");
        const attributes = {{ "sip.phoneNumber": "{NUMBER}" }};
        const job = standInJob({{ kind: ParticipantKind.SIP, attributes }});
        const {{ default: agent }} = await import("./livekit.js");
        await runWithJobContextAsync(job, () => agent.entry(job));
        const {{ session }} = receptionist;
        await session.run({{ userInput: "I'm allergic to penicillin." }}).wait();
        await session.close();
        await Promise.all(job.shutdownCallbacks.map((callback) => callback()));
        console.log(JSON.stringify(script.prompts));
        process.exit();
    """
    assert "Allergic to latex" in evaluate(source, frameworks, env)
    assert ALLERGY in clinic.values()


def test_the_manuals_openai_example_remembers(frameworks, env, clinic):
    clinic.write("allergies", "Allergic to latex")
    source = f"""
        import {{ OpenAiPhone }} from "./openai_phone.mjs";
        import {{ Script }} from "./script.mjs";

        const script = new Script(), phone = new OpenAiPhone(script);
        await phone.prepare();
        Object.assign(globalThis, {{
          receptionist: phone.newAgent("Be brief."),
          transport: phone.transport,
          callerNumber: "{NUMBER}",
          apiKey: "scripted",
        }});
        phone.session = (await import("./openai.js")).session;
        phone.type("I'm allergic to penicillin.");
        await phone.replied("Noted.");
        phone.close();
        console.log(JSON.stringify(script.prompts));
    """
    assert "Allergic to latex" in evaluate(source, frameworks, env)
    assert ALLERGY in clinic.values()


def test_the_example_of_the_bare_stubs_remembers_and_recalls(project, env, clinic):
    env["REGULARS_URL"] = f"http://{clinic.address}"
    printed = run("node", "--import", "tsx", "example.ts", cwd=PACKAGE, env=env)
    assert printed == f'allergies: "{ALLERGY}"\n'
