"""The SDK's pure rules."""

from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regulars import Recollection, _conversation, _delivery, _endpoint, _transcript, local
from regulars._text import wording
from regulars.v1 import memory_pb2 as pb
from regulars_service.domain import limits


def test_a_repr_holds_no_fact():
    response = pb.RecallResponse(facts=[{"entry": {"value": "Penicillin"}}], block="Penicillin")
    assert "Penicillin" not in repr(Recollection(response))


@pytest.mark.parametrize(
    ("one", "other"), [("1.5 mg", "15 mg"), ("1.5", "1 5"), ("O-", "O+"), ("año", "ano")]
)
def test_marks_that_change_the_meaning_change_the_wording(one, other):
    assert wording(one) != wording(other)


@given(st.lists(st.text("abc", min_size=1, max_size=30), min_size=1))
def test_the_parts_of_a_long_call_fit_the_limits_and_lose_no_word(texts):
    request = pb.RememberRequest(call_id="c", turns=[{"text": text} for text in texts])
    with patch.multiple(_delivery, _TURNS_A_REQUEST=3, _CHARACTERS_A_REQUEST=20):
        parts = list(_delivery.parts(request))
    spoken = ["".join(turn.text for turn in part.turns) for part in parts]

    assert "".join(spoken) == "".join(texts)
    assert max(map(len, spoken)) <= 20
    assert all(0 < len(part.turns) <= 3 and part.call_id == "c" for part in parts)


def test_the_sdk_and_the_server_agree_on_limits_and_the_default_address():
    assert _transcript._CHARACTERS_A_QUERY == limits.CHARACTERS_A_QUERY
    assert _conversation._CHARACTERS_A_NAME == limits.CHARACTERS_A_NAME
    assert _delivery._TURNS_A_REQUEST == limits.TURNS_A_CALL
    assert _delivery._CHARACTERS_A_REQUEST == limits.CHARACTERS_A_CALL
    assert _endpoint._DEFAULT_ADDRESS == local.DEFAULT_LISTEN
