"""The fault suite. docs/reliability.md says what each part proves."""

import os

# Read when gRPC loads. The suite starts processes while channels are open.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
