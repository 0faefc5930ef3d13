"""When each kind of fact matters.

A caller who asks for the menu never says "allergy", and a small embedder does not make the leap.
So a query that is near an occasion is moved toward the kind of fact that the occasion calls for.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# An occasion, and what an agent should then know of the caller.
TOPICS = {
    "ordering a meal, a restaurant, the menu, dishes, cooking, what to eat":
        "food allergy or intolerance; vegetarian, halal or other special diet; foods they avoid",
    "a prescription, antibiotics, painkillers, is it safe to take this drug":
        "allergic to a medicine; the medication they take; side effects",
    "symptoms, feeling unwell, treatment, tests, seeing the doctor":
        "a chronic illness, medical condition, pregnancy or past surgery",
    "stairs, a lift, the entrance, getting into the building":
        "uses a wheelchair; limited mobility; a disability",
    "I can't understand you, speak up, an interpreter":
        "hard of hearing; poor eyesight; the language they speak",
    "booking an appointment, a free slot, what time, rescheduling":
        "prefers mornings or evenings; working hours; days they are not free",
    "send me a reminder, let me know, call me back":
        "prefers to be contacted by phone, text message or email",
    "the nearest branch, delivery, a home visit":
        "where they live; their address and neighbourhood",
    "how to get there, getting around, transport, directions, parking":
        "drives or doesn't drive; uses buses, trains, taxis or flights",
    "the price, how much it costs, is it covered, the bill":
        "their insurance, plan or membership; their budget; how they pay",
    "calling for a relative, bringing the kids, a family occasion":
        "their children, partner, parents and family",
    "the vet, bringing an animal, pet care": "their pets, a dog or a cat",
    "booking accommodation, a place to stay for the night":
        "the kind of hotel room or building they like to stay in",
    "things to do, an outing, a tour, attractions, an adventure":
        "fears and phobias; activities they avoid; physical limits",
    "exercise, training, a workout, the gym": "an injury; the sports they play; their fitness",
    "a beauty treatment, make-up, skin care, a haircut":
        "sensitive skin; their hair; reactions to cosmetics and fragrances",
    "buying clothes or shoes, an outfit": "their size; fabrics, colours and styles they wear",
    "a repair, a service, tyres, buying a vehicle": "their car, its make, model and engine",
    "decorating, furnishing, home repairs, the garden":
        "their house or flat; their taste in furniture and materials",
    "technical support, buying a device, an upgrade": "the phone, computer or software they use",
    "entertainment, something to watch, read or play, tickets for a show":
        "the music, films, books and games they like or dislike",
    "a course, a class, studying, a career": "their job or studies; how they learn best",
    "the same person as last time, who will see me": "their usual doctor, stylist or adviser",
    "a holiday destination, where to travel or move to":
        "climate and weather they like or cannot stand",
    "lifestyle advice, quitting, drinks, trouble sleeping":
        "smokes or drinks alcohol; habits; sleep",
}  # fmt: skip
_SHARPNESS = 20
# A query less like every occasion than this is about something else, and is hardly moved.
_UNRELATED = 0.25
_PULL = 0.4


class Topics(NamedTuple):
    """The vectors of `TOPICS`, by one embedder."""

    occasions: NDArray[np.float32]
    kinds: NDArray[np.float32]

    def widen(self, query: NDArray[np.float32]) -> NDArray[np.float32]:
        odds = np.exp((self.occasions.dot(query) - _UNRELATED) * _SHARPNESS)
        widened: NDArray[np.float32] = query + odds.dot(self.kinds) * (_PULL / (1 + odds.sum()))
        return widened
