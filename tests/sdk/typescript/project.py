"""Node projects that have the package as a user gets it: packed, and installed from the tarball."""

import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock

from tests.support import missing_tool

TESTS = Path(__file__).parents[1]
PACKAGE = TESTS.parents[1] / "clients" / "typescript"
MODULES = PACKAGE / "node_modules"


def run(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@cache
def installed(base):
    """An empty project under `base` plus the tarball, and then the tests' programs."""
    if not shutil.which("npm"):
        missing_tool("npm")
    if not MODULES.is_dir():
        missing_tool("clients/typescript/node_modules (npm ci)")
    project = Path(mkdtemp(dir=base))
    (project / "package.json").write_text('{"type": "module"}')
    # Packing builds in the package's own folder, and another test process may be at it too.
    with FileLock(MODULES / ".packing"):
        run("npm", "pack", "--pack-destination", project, cwd=PACKAGE)
    [tarball] = project.glob("*.tgz")
    quickly = ["--prefer-offline", "--no-audit", "--no-fund"]
    run("npm", "install", "--engine-strict", *quickly, tarball, cwd=project)
    for program in TESTS.glob("*/*.mjs"):
        shutil.copy(program, project)
    return project


@cache
def with_frameworks(base):
    """The same, with the frameworks linked in, since installing them takes a minute."""
    project = Path(mkdtemp(dir=base))
    sockets = shutil.ignore_patterns("relay")
    shutil.copytree(installed(base), project, ignore=sockets, dirs_exist_ok=True)
    for name in ("@livekit", "@openai", "ws", "zod"):
        (project / "node_modules" / name).symlink_to(MODULES / name)
    return project


def evaluate(source, project, env=None):
    """Runs a module, and returns what it printed."""
    return run("node", "--input-type=module", "--eval", source, cwd=project, env=env)
