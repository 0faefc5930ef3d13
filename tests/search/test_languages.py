"""With the real multilingual model."""

import pytest

from tests.search.facts import ALLERGY, SMALL_TALK, by_meaning, store
from tests.support import eventually

FACTS = {
    "quiero sacar al perro a pasear": "Tiene un cachorro que se llama Trueno",
    "¿puedo comer pan?": "No tolera el gluten de la harina",
    "el coche hace un ruido raro": "Conduce una furgoneta diésel",
    "llamo de parte de mi esposo": "Su marido se llama Andrés",
    "tengo exámenes en junio": "Estudia derecho en la universidad",
    "me duele la espalda": "Tiene una hernia lumbar",
    "¿aceptan billetes?": "Paga siempre en efectivo",
    "concierto": "Toca el piano desde niña",
}


def found(api, spelt=str):
    eventually(lambda: by_meaning(api, "hola, buenos días"), timeout=300)
    return sum(by_meaning(api, spelt(query)) == fact for query, fact in FACTS.items())


@pytest.mark.parametrize("languages", [["es"], ["en", "es-MX"], []])
def test_spanish_is_ranked_by_meaning_whether_or_not_the_policy_names_it(api, languages):
    api.publish(languages=languages)
    for place, fact in enumerate(FACTS.values()):
        api.write(f"f{place}", fact)
    assert found(api) >= 7


def test_capitals_and_missing_accents_lose_nothing(api):
    api.publish(languages=["es"])
    store(api, FACTS.values())
    plain = str.maketrans("áéíóú", "aeiou")
    assert found(api, lambda query: query.translate(plain).upper()) >= 7


def test_a_caller_who_switches_to_spanish_finds_facts_kept_in_english(api):
    api.publish()
    store(api, [*SMALL_TALK[:10], ALLERGY])
    query = "¿dónde puedo aparcar el coche?"
    assert eventually(lambda: by_meaning(api, query), 300) == "Parks in the north car park"


def test_facts_are_indexed_again_when_the_policy_gains_a_language(api):
    api.publish(languages=["en"])
    store(api, FACTS.values())
    api.publish(languages=["es"])
    assert found(api) >= 7
