"""An embedder that runs an ONNX model in this process."""

import asyncio
import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from regulars_service.inference.runtime import open_session
from regulars_service.search.embedders.embedder import Urgency, Vectors, unit_rows
from regulars_service.search.embedders.lane import Lane
from regulars_service.search.embedders.model_files import ModelFiles
from regulars_service.search.embedders.pooling import POOLINGS
from regulars_service.search.errors import EmbedderDown

Feed = dict[str, NDArray[np.int64]]

# One core is left to the event loop, which more threads than this could not keep up with.
_QUERY_THREADS = min(3, max(1, (os.cpu_count() or 1) - 1))
_THREADS_A_QUERY = min(2, os.cpu_count() or 1)


class LocalEmbedder:
    def __init__(self, files: ModelFiles) -> None:
        self.fingerprint = files.fingerprint
        self._files = files
        self._pool = POOLINGS[files.pooling]
        tokenizer = Tokenizer.from_file(files.tokenizer)
        tokenizer.padding = None
        tokenizer.truncation = Truncation(files.max_tokens)
        self._tokenizer = tokenizer.compile()
        self._session = open_session(files.graph)
        self._query_session = (
            open_session(files.query_graph, _THREADS_A_QUERY)
            if files.query_graph
            else self._session
        )
        self._inputs = {each.name for each in self._session.get_inputs()}
        self._lanes = {
            Urgency.QUERY: Lane("embed-query", _QUERY_THREADS),
            Urgency.WRITE: Lane("embed-write"),
            Urgency.BACKGROUND: Lane("embed-background", niceness=5),
        }
        self.minds_spelling = self._tokenizer.encode("É") != self._tokenizer.encode("e")
        self._width = len(self._vectors("", ["width"])[0])

    async def width(self) -> int:
        return self._width

    def embed(self, texts: Sequence[str], urgency: Urgency) -> asyncio.Future[Vectors]:
        lane = self._lanes[urgency]
        if urgency is not Urgency.QUERY:
            return lane.run(lambda: self._vectors(self._files.fact_prefix, texts))
        # Tokenised here, so that the thread needs the GIL only once before the model runs.
        feeds = [self._feed(self._files.query_prefix + text) for text in texts]
        return lane.run_at_once(lambda: self._run(self._query_session, feeds))

    async def close(self) -> None:
        for lane in self._lanes.values():
            lane.close()

    def _vectors(self, prefix: str, texts: Iterable[str]) -> Vectors:
        return self._run(self._session, (self._feed(prefix + text) for text in texts))

    def _feed(self, text: str) -> Feed:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        feed = {"input_ids": ids}
        if "attention_mask" in self._inputs:
            feed["attention_mask"] = np.ones(ids.shape, np.int64)
        if "token_type_ids" in self._inputs:
            feed["token_type_ids"] = np.zeros(ids.shape, np.int64)
        if "position_ids" in self._inputs:
            feed["position_ids"] = np.arange(ids.size)[None]
        return feed

    def _run(self, session: Any, feeds: Iterable[Feed]) -> Vectors:
        # One at a time: in a quantised model, a batch's members would change each other's vectors.
        try:
            outputs = (session.run(None, feed)[0][0] for feed in feeds)
            rows = [self._pool(output) if output.ndim == 2 else output for output in outputs]
        except Exception as error:
            raise EmbedderDown(type(error).__name__) from None
        return unit_rows(np.array(rows, np.float32))
