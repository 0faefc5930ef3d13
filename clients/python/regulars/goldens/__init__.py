"""Golden cases: what an agent's memory must keep from a call, and bring back for a turn."""
