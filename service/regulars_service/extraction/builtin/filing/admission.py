"""Whether a remark is the kind of thing that could be a fact, whatever it is close to."""

from regulars_service.domain.policy import ValueType
from regulars_service.extraction.builtin.filing.profiles import Profile
from regulars_service.extraction.builtin.hearing.questions import Question
from regulars_service.extraction.builtin.hearing.remark import Remark, Subject
from regulars_service.extraction.builtin.lexicon.patterns import plain
from regulars_service.extraction.builtin.lexicon.vocabulary import Topic

# A whole sentence may follow a question without answering it, unless it is this close.
_ON_TOPIC = 0.25
_WORDS_A_SHORT_ANSWER = 8


def may_be_kept(remark: Remark, profile: Profile) -> bool:
    """Not someone else's, undecided, an errand or for today only."""
    said, grammar = remark.said.plain, remark.said.grammar
    theirs = remark.subject is Subject.OTHER or grammar.for_other.search(said)
    if theirs and not profile.about_others:
        return False
    # A doubtful allergy is still worth knowing, in the caller's doubtful words.
    stated = any(topic.vital and topic.stated_in(said) for topic in profile.topics)
    answered = profile.vital and remark.vital and remark.fragment and not remark.bare
    if (stated or answered) and not grammar.supposing.search(said):
        return True
    if grammar.undecided.search(said):
        return False
    ruled_out = profile.topics and all(topic.unless.search(said) for topic in profile.topics)
    if ruled_out or grammar.dangling.search(said):
        return False
    dated = profile.category.type is ValueType.DATE
    for_now = grammar.errand.search(said) or (grammar.passing.search(said) and not dated)
    return not for_now or bool(grammar.lasting.search(said))


def answers(remark: Remark, profile: Profile, question: Question, closeness: float) -> bool:
    """Whether the remark gives what the question asked for."""
    said, grammar = remark.said, remark.said.grammar
    if profile.vital and not remark.late and grammar.avoiding.search(said.plain):
        return True
    if said.negative and profile.cues_suffice and not (remark.yes or said.ends):
        return False
    names_kind = any(topic.kinds.search(said.plain) for topic in profile.topics)
    if names_kind and (remark.fragment or remark.yes is not False or not profile.vital):
        return True
    if profile.vital and said.content <= question.content:
        # "Any asthma or allergies?" "Asthma."
        return False
    short = len(said.plain.split()) <= _WORDS_A_SHORT_ANSWER
    on_topic = closeness >= _ON_TOPIC
    if question.reopened and profile.vital and remark.fragment and len(said.content) == 1:
        return not remark.late
    if remark.late or question.reopened or question is not remark.asked[-1]:
        plain_statement = remark.fragment or not grammar.event.search(said.plain)
        return on_topic and plain_statement and (short or closeness >= 1.5 * _ON_TOPIC)
    if remark.yes is False:
        excepts = grammar.exception.search(f"{said.lead} {said.plain}") or said.changes
        return bool(excepts or said.corrects or said.ends) or (
            remark.fragment and (on_topic or remark.has_name)
        )
    if (remark.fragment and short) or said.ends:
        return True
    if question.open:
        return short or closeness >= _ON_TOPIC / 2
    if remark.yes and profile.one and short and remark.subject is Subject.CALLER:
        return not grammar.event.search(said.plain)
    if remark.yes and profile.vital:
        return closeness >= _ON_TOPIC / 2
    return closeness >= _ON_TOPIC * (1.5 if profile.cues_suffice else 1)


def yes_or_no_tells(remark: Remark, profile: Profile, *, stated: bool, asked: bool) -> bool:
    """Whether a bare yes or no is a fact, given that its question states or asks the category."""
    question = remark.asked[-1]
    if question.open or question.further or not (stated or asked):
        return False
    if profile.category.type is ValueType.BOOLEAN:
        return True
    if profile.typed or question.grammar.offer.search(question.plain):
        return False
    yes_no = any(topic.yes_no and topic.asked_in(question.plain) for topic in profile.topics)
    if not remark.yes:
        return yes_no or not profile.cues_suffice
    if question.grammar.alternative.search(question.plain):
        return False
    names_kind = any(topic.one and topic.kinds.search(question.plain) for topic in profile.topics)
    return stated or yes_no or names_kind or question.names_value or not profile.cues_suffice


def other_topics(said: Remark | Question, profile: Profile) -> list[Topic]:
    """What else the vocabulary knows it as, which the policy may not want."""
    own = {"likes", *(topic.key for topic in profile.topics)}
    # "Water fears" are fears.
    name = plain(profile.label)
    return [t for t in said.topics if t.key not in own and not (t.open and t.names.search(name))]
