from regulars.v1.memory_pb2 import SPEAKER_AGENT, SPEAKER_CALLER


def sent(faulty):
    """The turns of the latest Remember."""
    speakers = {SPEAKER_CALLER: "caller", SPEAKER_AGENT: "agent"}
    return [(speakers[turn.speaker], turn.text) for turn in faulty.remembers[-1].turns]
