"""Pretrained models: their folders, their download, and the word vectors."""

import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import huggingface_hub as hub
import numpy as np
import pytest
import torch
from safetensors.torch import save_file

import grounding
from grounding.errors import GroundingError
from grounding.open import vectors as vectors_module
from grounding.open.pretrained import _REVISIONS, ENGLISH, INFERENCE, load
from grounding.open.vectors import WordVectors

CPU = torch.device("cpu")
WORDS = ["unseasonably", "warm", "Warm", "kWh", "pneumonoultramicroscopicsilicovolcanoconiosis", ""]


@pytest.fixture(scope="module")
def vectors():
    return WordVectors(ENGLISH, CPU)


@pytest.fixture
def cached(vectors):
    return Path(hub.try_to_load_from_cache(ENGLISH, "config.json", revision=_REVISIONS[ENGLISH]))


@pytest.fixture
def folder(cached, tmp_path):
    for file in ("config.json", "tokenizer.json", "model.safetensors"):
        (tmp_path / file).symlink_to(cached.with_name(file))
    return tmp_path


@pytest.mark.parametrize("dtype, within", [(torch.float32, 1e-5), (torch.bfloat16, 5e-3)])
def test_vectors_are_those_of_transformers(dtype, within, cached, monkeypatch):
    from transformers import BertModel, PreTrainedTokenizerFast

    monkeypatch.setattr(vectors_module, "precision", lambda device: dtype)
    vectors = WordVectors(ENGLISH, CPU)
    theirs = BertModel(BertModel.config_class(**vectors.model.config)).eval()
    theirs.load_state_dict(vectors.model.weights, strict=False)
    tokenize = PreTrainedTokenizerFast(tokenizer_file=str(cached.with_name("tokenizer.json")))
    for word, ours in zip(WORDS, vectors(WORDS), strict=True):
        ids = tokenize(word, truncation=True, max_length=12, return_tensors="pt").input_ids
        total = theirs(ids).last_hidden_state[0].sum(0).detach()
        np.testing.assert_allclose(ours, total / total.norm(), atol=within)


def test_threads_share_the_vectors_while_old_words_are_dropped(vectors, monkeypatch):
    monkeypatch.setattr(vectors_module, "_KEPT", 2)
    asked = [["rain", "snow", "hail", f"w{n}"] for n in range(12)]
    alone = [vectors(words) for words in asked]
    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_allclose(list(pool.map(vectors, asked)), alone, atol=1e-5)


def test_a_folder_holds_the_encoder_and_the_second_model(vectors, folder):
    np.testing.assert_allclose(WordVectors(str(folder), CPU)(WORDS), vectors(WORDS), atol=1e-5)
    (folder / "nli-deberta-v3-xsmall").symlink_to(folder)
    assert load(INFERENCE, CPU, within=str(folder)).config == vectors.model.config


def test_other_encoders_are_refused(vectors, folder):
    (folder / "model.safetensors").unlink()
    retrained = {key: own * 1.01 for key, own in vectors.model.weights.items() if own.dim() == 1}
    save_file(retrained, folder / "model.safetensors")
    for other in ("someone/else", str(folder)):
        with pytest.raises(GroundingError, match="not one that the open model can read with"):
            grounding.check("It is 5.", {"a": 5}, encoder=other)


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_missing_or_cut_file_is_named(folder, file):
    start = (folder / file).read_bytes()[:300]
    (folder / file).unlink()
    with pytest.raises(GroundingError, match=f"lacks {file}"):
        WordVectors(str(folder), CPU)
    (folder / file).write_bytes(start)
    with pytest.raises(GroundingError, match=f"cannot read .*{file}"):
        WordVectors(str(folder), CPU)


class Failing(BaseHTTPRequestHandler):
    """As a hub, it cuts every download short. As a proxy, it refuses."""

    def do_HEAD(self):
        self.send_response(200)
        self.send_header("X-Repo-Commit", _REVISIONS[ENGLISH])
        self.send_header("ETag", '"abc"')
        self.send_header("Content-Length", "1000")
        self.end_headers()

    def do_GET(self):
        self.server.asked.add("GET")
        self.do_HEAD()

    def do_CONNECT(self):
        self.server.asked.add("CONNECT")
        self.send_error(403)


@pytest.mark.parametrize(("scheme", "failing"), [("http", "GET"), ("https", "CONNECT")])
def test_a_failed_download_says_how_to_work_offline(scheme, failing, tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Failing) as server:
        server.asked = set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"127.0.0.1:{server.server_port}"
        template = f"{scheme}://{address}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
        monkeypatch.setattr(hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(hub.constants, "ENDPOINT", f"{scheme}://{address}")
        monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(hub.constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr("time.sleep", lambda seconds: None)
        for variable in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(variable, f"http://{address}")
        monkeypatch.setenv("no_proxy", "")
        hub.close_session()
        try:
            with pytest.raises(GroundingError, match="cannot fetch .* give encoder=FOLDER"):
                load(ENGLISH, CPU)
        finally:
            hub.close_session()
            server.shutdown()
    assert failing in server.asked
