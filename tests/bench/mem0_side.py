"""Runs in Mem0's own environment. Reads jobs as JSON lines, and answers each with one."""

import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

os.environ |= {"MEM0_TELEMETRY": "False", "ORT_DISABLE_TELEMETRY": "1"}
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import psycopg
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from mem0 import Memory
from mem0.utils.spacy_models import get_nlp_full, get_nlp_lemma


class Side:
    def __init__(self, database_url, model):
        source = ModelSource(hf=model)
        TextEmbedding.add_custom_model(
            model, PoolingType.MEAN, True, source, 384, "onnx/model_quantized.onnx"
        )
        self.database_url = database_url
        store = {"connection_string": database_url, "embedding_model_dims": 384, "hnsw": False}
        self.memory = Memory.from_config(
            {
                "embedder": {"provider": "fastembed", "config": {"model": model}},
                "vector_store": {"provider": "pgvector", "config": store | {"maxconn": 16}},
                # Required, but never called: facts are added with infer=False.
                "llm": {"provider": "openai", "config": {"api_key": "unused"}},
                "history_db_path": ":memory:",
            }
        )
        assert get_nlp_full() and get_nlp_lemma(), "Mem0 would rank worse without spaCy"

    def load(self, contacts):
        for contact in contacts:
            for fact in contact["facts"]:
                user, metadata = contact["contact"], {"fact": fact["id"]}
                self.memory.add(fact["text"], user_id=user, infer=False, metadata=metadata)
        # With a name in it, so that Mem0 makes its table of entities before it is timed.
        for turn in range(50):
            self._search((contacts[0]["contact"], f"hello, this is Ada Byron on line {turn}"))
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
            for (table,) in connection.execute(tables).fetchall():
                connection.execute(
                    f"CREATE INDEX IF NOT EXISTS {table}_user ON {table} ((payload->>'user_id'))"
                )
            connection.execute("ANALYZE")

    def ask(self, asks):
        return [self._search(ask) for ask in asks]

    def searches_a_second(self, asks, threads):
        with ThreadPoolExecutor(threads) as pool:
            began = time.perf_counter()
            list(pool.map(self._search, asks))
            return len(asks) / (time.perf_counter() - began)

    def _search(self, ask):
        began = time.perf_counter()
        found = self.memory.search(ask[1], filters={"user_id": ask[0]}, top_k=6, threshold=0)
        took = (time.perf_counter() - began) * 1000
        return [each["metadata"]["fact"] for each in found["results"]], took


if __name__ == "__main__":
    # Whatever the libraries print must not be taken for an answer.
    answers, sys.stdout = sys.stdout, sys.stderr
    side = Side(*sys.argv[1:])
    for line in sys.stdin:
        job, *arguments = json.loads(line)
        print(json.dumps(getattr(side, job)(*arguments)), file=answers, flush=True)
