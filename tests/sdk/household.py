"""Ana, whose number it is, and her husband Mark."""

from regulars.v1.contact_pb2 import SetCredentialRequest
from tests.sdk.programs import NUMBER
from tests.support.scripted_model import Reply, add

ANA, MARK = {"number": NUMBER}, {"number": NUMBER, "person": "Mark"}
HERS, HIS = "Allergic to penicillin", "Allergic to latex"
# For verified calls only.
HER_SECRET, HIS_SECRET = "Has asthma", "Has diabetes"
NEW_WORDS, NEW = "I'm allergic to peanuts.", "Allergic to peanuts"


def move_in(api, model):
    api.publish(
        remember=[
            "allergies",
            {"name": "first_name", "single": True},
            {"name": "diagnoses", "verified_only": True},
        ]
    )
    api.write("first_name", "Ana")
    api.write("first_name", "Mark", caller=MARK)
    for caller, allergy, diagnosis in ((ANA, HERS, HER_SECRET), (MARK, HIS, HIS_SECRET)):
        api.write("allergies", allergy, caller=caller)
        api.write("diagnoses", diagnosis, caller=caller)
    model.default = lambda request: Reply.of([add("allergies", NEW, "allergic to peanuts")])


def set_password(api, caller, secret):
    api.contacts.SetCredential(SetCredentialRequest(agent="clinic", caller=caller, secret=secret))


def told(text):
    """Which of their facts are in a block or a prompt."""
    return {fact for fact in (HERS, HIS, HER_SECRET, HIS_SECRET) if fact in str(text)}


def filed(api):
    """Who has the fact that a call can teach."""
    return [name for name, who in (("Ana", ANA), ("Mark", MARK)) if NEW in api.values(caller=who)]
