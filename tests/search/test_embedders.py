import json
import shutil

import numpy as np
import pytest

from regulars_service.search.embedders.built_in import ENGLISH
from regulars_service.search.embedders.embedder import Urgency
from regulars_service.search.embedders.local import LocalEmbedder
from regulars_service.search.embedders.model_files import find_model
from regulars_service.search.errors import UnusableModel
from regulars_service.settings import Settings
from tests.search.endpoint import Endpoint
from tests.search.facts import ALLERGY, SMALL_TALK, by_meaning, store
from tests.support import eventually

MODELS = Settings().cache_dir / "models"


@pytest.fixture(scope="module")
def module_endpoint():
    with Endpoint() as endpoint:
        yield endpoint


@pytest.fixture
def endpoint(module_endpoint):
    module_endpoint.mend()
    return module_endpoint


@pytest.fixture(scope="module")
def endpoint_server(start_module_server, module_endpoint):
    return start_module_server(
        embedder="openai:plain", embedder_url=module_endpoint.url, embedder_key="sesame"
    )


@pytest.fixture
def api(endpoint_server, endpoint):
    api = endpoint_server.new_workspace()
    api.publish()
    return api


def test_an_endpoint_ranks_by_meaning_with_the_configured_key(api, endpoint):
    store(api, [ALLERGY, *SMALL_TALK])
    assert by_meaning(api) == ALLERGY
    assert endpoint.keys == {"sesame"}


@pytest.mark.parametrize("key", ["sesame", None])
def test_an_endpoint_is_sent_nothing_from_openai_s_variables(start_server, endpoint, key):
    server = start_server(
        start=False, embedder="openai:plain", embedder_url=endpoint.url, embedder_key=key
    )
    server.env |= {f"OPENAI_{name}": "stray" for name in ("API_KEY", "ORG_ID", "PROJECT_ID")}
    server.env["OPENAI_CUSTOM_HEADERS"] = "X-Team: stray\nAuthorization: Bearer stray"
    api = server.start().api()
    api.publish()
    store(api, [ALLERGY, "Keeps bees"])
    assert eventually(lambda: by_meaning(api)) == ALLERGY
    assert "stray" not in str(endpoint.headers)
    assert endpoint.url not in server.log()


def test_a_batch_whose_first_index_is_left_out_is_read_in_order(start_server, endpoint):
    api = start_server(embedder="openai:gemini", embedder_url=endpoint.url).api()
    api.publish()
    store(api, [ALLERGY, *SMALL_TALK])
    assert eventually(lambda: by_meaning(api)) == ALLERGY


def test_an_endpoint_s_url_keeps_its_query(start_server, endpoint):
    api = start_server(embedder="openai:plain", embedder_url=f"{endpoint.url}/?api-version=1").api()
    api.publish()
    api.write("allergies", ALLERGY)
    assert eventually(lambda: by_meaning(api)) == ALLERGY
    assert "/v1/embeddings?api-version=1" in endpoint.paths


def test_a_fact_that_the_embedder_fails_on_is_found_by_words_and_embedded_later(api, endpoint):
    endpoint.fails = lambda text: "penicillin" in text
    for value in ("Keeps bees", ALLERGY, "Sings in a choir"):
        api.write("notes", value)
    reply = api.recall("am I allergic?")
    assert reply.degraded
    assert len(reply.facts) == 3
    assert reply.facts[0].entry.value == ALLERGY
    endpoint.mend()
    assert eventually(lambda: by_meaning(api)) == ALLERGY
    assert "penicillin" not in api.server.log()


@pytest.mark.parametrize(
    "body", [[], {}, {"data": []}, {"data": [{"index": 0, "embedding": [float("nan")]}]}]
)
def test_a_reply_with_no_usable_vector_degrades_recall(api, endpoint, body):
    store(api, [ALLERGY, "Keeps bees"])
    endpoint.body = body
    reply = api.recall("allergic")
    assert reply.degraded
    assert reply.facts[0].entry.value == ALLERGY


def test_the_greeting_needs_no_embedder(api, endpoint):
    endpoint.fails = lambda text: True
    api.write("allergies", ALLERGY)
    assert by_meaning(api, "") == ALLERGY


def test_after_a_restart_with_another_model_of_any_size_the_index_refills(api, endpoint):
    # More than Recall embeds on the spot.
    store(api, [ALLERGY, *(f"{fact} ({n})" for fact in SMALL_TALK for n in range(3))])
    server = api.server
    for model in ("mirrored", "narrow"):
        server.stop()
        server.env["REGULARS_EMBEDDER"] = f"openai:{model}"
        server.start()
        # Mixing two models' vectors would give an answer that is not degraded, and wrong.
        assert eventually(lambda: by_meaning(api)) == ALLERGY
    assert len(list((server.data_dir / "qdrant").iterdir())) == 3


def test_a_model_that_cannot_be_had_stops_the_start_with_its_name(start_server, tmp_path):
    assert str(tmp_path) in start_server(start=False, embedder=tmp_path).refusal()


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(find_model(ENGLISH.name, MODELS).tokenizer.parent, tmp_path / "model")


async def test_a_folder_s_pooling_and_prompts_are_honoured(folder):
    plain = LocalEmbedder(find_model(str(folder), MODELS))
    prompts = {"prompts": {"query": "query: ", "passage": "passage: "}}
    (folder / "config_sentence_transformers.json").write_text(json.dumps(prompts))
    prompted = LocalEmbedder(find_model(str(folder), MODELS))
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    first_token = LocalEmbedder(find_model(str(folder), MODELS))

    for urgency, prefix in ((Urgency.QUERY, "query: "), (Urgency.WRITE, "passage: ")):
        expected = await plain.embed([prefix + "bees"], urgency)
        assert np.array_equal(await prompted.embed(["bees"], urgency), expected)
        assert not np.allclose(await first_token.embed(["bees"], urgency), expected, atol=0.01)
    assert len({plain.fingerprint, prompted.fingerprint, first_token.fingerprint}) == 3


def with_pooling(folder, config):
    (folder / "1_Pooling").mkdir(exist_ok=True)
    (folder / "1_Pooling/config.json").write_text(json.dumps(config))
    return find_model(str(folder), MODELS)


@pytest.mark.parametrize(
    ("mode", "flag", "pool"),
    [
        ("cls", "cls_token", lambda tokens: tokens[0]),
        ("lasttoken", "lasttoken", lambda tokens: tokens[-1]),
        ("max", "max_tokens", lambda tokens: tokens.max(0)),
        ("mean", "mean_tokens", lambda tokens: tokens.mean(0)),
        ("mean_sqrt_len_tokens", "mean_sqrt_len_tokens", lambda tokens: tokens.mean(0)),
        ("weightedmean", "weightedmean_tokens", lambda t: np.average(t, 0, np.arange(len(t)) + 1)),
    ],
)
async def test_pooling_is_read_as_each_sentence_transformers_saves_it(folder, mode, flag, pool):
    flags = {"pooling_mode_mean_tokens": False, f"pooling_mode_{flag}": True}
    files = with_pooling(folder, {"pooling_mode": mode, "include_prompt": True})
    assert files == with_pooling(folder, flags) == with_pooling(folder, {"pooling_mode": [mode]})
    embedder = LocalEmbedder(files)
    expected = pool(embedder._session.run(None, embedder._feed(ALLERGY))[0][0])
    (vector,) = await embedder.embed([ALLERGY], Urgency.WRITE)
    assert np.allclose(vector, expected / np.linalg.norm(expected), atol=1e-5)


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"pooling_mode": "median"}, "median"),
        ({"pooling_mode": ["cls", "mean"]}, r"cls \+ mean"),
        ({"pooling_mode_cls_token": True, "pooling_mode_max_tokens": True}, "max_tokens"),
        ({"pooling_mode": "mean", "include_prompt": False}, "include_prompt"),
    ],
)
def test_pooling_that_cannot_run_is_refused_by_name(folder, config, cause):
    (folder / "config_sentence_transformers.json").write_text('{"prompts": {"query": "query: "}}')
    with pytest.raises(UnusableModel, match=cause):
        with_pooling(folder, config)


def test_a_module_that_would_be_skipped_stops_the_start(start_server, folder):
    modules = [{"type": f"sentence_transformers.models.{name}"} for name in ("Pooling", "Dense")]
    (folder / "modules.json").write_text(json.dumps(modules))
    assert "its Dense module" in start_server(start=False, embedder=folder).refusal()


def test_the_length_is_read_where_sentence_transformers_6_saves_it(folder):
    (folder / "sentence_bert_config.json").write_text('{"transformer_task": "feature-extraction"}')
    (folder / "tokenizer_config.json").write_text('{"model_max_length": 128}')
    assert find_model(str(folder), MODELS).max_tokens == 128


async def test_a_text_s_vector_does_not_depend_on_the_others_embedded_with_it():
    embedder = LocalEmbedder(find_model(ENGLISH.name, MODELS))
    (alone,) = await embedder.embed([ALLERGY], Urgency.WRITE)
    together = await embedder.embed([ALLERGY, "long " * 2000], Urgency.BACKGROUND)
    assert np.allclose(alone, together[0], atol=1e-6)
    assert np.allclose(np.linalg.norm(together, axis=1), 1)


def test_safetensors_of_another_architecture_are_refused_with_advice(tmp_path):
    (tmp_path / "model.safetensors").touch()
    (tmp_path / "config.json").write_text('{"model_type": "mpnet"}')
    with pytest.raises(UnusableModel, match="export this one to ONNX"):
        find_model(str(tmp_path), MODELS)
