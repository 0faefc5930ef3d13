"""Workspaces whose policy names a model."""

from regulars.v1 import workspace_pb2
from tests.remember.outcomes import CLINIC, done
from tests.support import eventually


def wait_for_sdk(api):
    """On a busy machine, loading it can use up a call's budget."""
    eventually(lambda: done(api.remember("Hello")) == [], timeout=60)


def with_own_model(server, model_name, key="workspace-key"):
    api = server.new_workspace()
    api.publish(**CLINIC, model=model_name)
    if key:
        provider = model_name.partition(":")[0]
        api.workspace.SetProviderKey(
            workspace_pb2.SetProviderKeyRequest(provider=provider, secret=key)
        )
    return api
