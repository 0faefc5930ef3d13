def turns(call):
    """The lines of "a: Any allergies? > Latex", where `a:` is the agent."""
    return [turn.replace("a: ", "agent: ", turn.startswith("a: ")) for turn in call.split(" > ")]
