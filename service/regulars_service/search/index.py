"""Makes facts' vectors and stores them in Qdrant."""

from collections.abc import Sequence

import numpy as np

from regulars_service.domain.entry import Entry
from regulars_service.domain.text import fold
from regulars_service.rules.ranking.statement import statement
from regulars_service.search.embedders.embedder import Embedder, Urgency, Vectors, unit_rows
from regulars_service.search.vectors.store import Space, VectorStore

# Few enough that a long job takes turns with the others in its queue.
_FACTS_A_TURN = 32


async def space_of(embedder: Embedder) -> Space:
    return Space(embedder.fingerprint, await embedder.width())


async def embed_facts(embedder: Embedder, facts: Sequence[Entry], urgency: Urgency) -> Vectors:
    texts = [statement(fact) for fact in facts]
    if not embedder.minds_spelling:
        return await embedder.embed(texts, urgency)
    # Midway between the two spellings, a fact is found whichever way the query is spelt.
    written, plain = np.split(await embedder.embed([*texts, *map(fold, texts)], urgency), 2)
    return unit_rows(written + plain)


async def file_facts(
    store: VectorStore,
    embedder: Embedder,
    contact_id: str,
    facts: Sequence[Entry],
    urgency: Urgency,
) -> None:
    for start in range(0, len(facts), _FACTS_A_TURN):
        some = facts[start : start + _FACTS_A_TURN]
        vectors = await embed_facts(embedder, some, urgency)
        space = Space(embedder.fingerprint, vectors.shape[1])
        await store.put(space, contact_id, [fact.vector_id for fact in some], vectors)
