import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.sdk.markdown import ROOT, examples
from tests.support import missing_tool


def test_the_client_runs_its_readme_with_only_the_oldest_grpc_and_protobuf(tmp_path, clinic):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    uv = shutil.which("uv", path=path) or missing_tool("uv")
    python = tmp_path / "venv" / "bin" / "python"

    def run(*command, **settings):
        ran = subprocess.run(
            command, cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True
        )
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    run(uv, "venv", "--python", sys.executable, "venv")
    oldest = ["grpcio==1.71.2", "protobuf==5.29.*"]
    run(uv, "pip", "install", "--python", python, ROOT / "clients" / "python", *oldest)
    listed = run(uv, "pip", "list", "--python", python, "--format", "freeze").split()
    assert [line.split("==")[0] for line in listed] == ["grpcio", "protobuf", "regulars-client"]

    clinic.write("allergies", "Allergic to penicillin")
    [example] = examples("clients/python/README.md")
    # The machine may be too busy for the default deadline.
    example = example.replace("number=", "deadline=20, number=")
    settings = {"REGULARS_ADDRESS": clinic.address, "REGULARS_KEY": clinic.key}
    assert "Allergic to penicillin" in run(python, "-I", "-c", example, **settings)
    assert next(tmp_path.glob("venv/lib/*/site-packages/regulars/py.typed"))

    command = subprocess.run([python.with_name("regulars")], capture_output=True, text=True)
    assert command.returncode == 1
    assert "regulars-client[cli]" in command.stderr
