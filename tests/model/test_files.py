import json
import shutil

import pytest
import torch
import transformers

from gptad_lint.model.download import reporter
from gptad_lint.model.protocol import Request
from tests.conftest import TYPO
from tests.model.test_gpt2 import log_probabilities


def test_a_broken_download_fails_cleanly_and_the_next_run_works_and_then_no_call_is_made(folder, hub, tmp_path):
    folder.write("a.md", TYPO)
    env = hub.env | {"HF_HUB_CACHE": str(tmp_path / "hub")}
    hub.broken = True
    assert "cannot download the model" in folder.error("--no-cache", env=env)
    hub.broken = False
    result = folder.run("--no-cache", env=env)
    assert (result.returncode, "Downloading openai-community/gpt2" in result.stderr) == (1, True)
    hub.requests.clear()
    result = folder.run("--no-cache", env=env)
    assert (result.returncode, result.stderr, hub.requests) == (1, "", [])
    shutil.rmtree(tmp_path / "hub")


@pytest.mark.parametrize(("status", "advice"), [(403, "Check HF_TOKEN"), (429, "rate limit")])
def test_a_refused_download_names_its_cause(folder, hub, tmp_path, status, advice):
    folder.write("a.md", TYPO)
    hub.status = status
    line = folder.error("--no-cache", env=hub.env | {"HF_HUB_CACHE": str(tmp_path / "hub")})
    assert f"answered HTTP {status}" in line and advice in line


def test_a_mirrors_error_page_is_not_kept(folder, hub, tmp_path):
    folder.write("a.md", TYPO)
    hub.page = folder.write("../" + "e" * 40, "<html>Please sign in</html>")
    line = folder.error("--no-cache", env=hub.env | {"HF_HUB_CACHE": str(tmp_path / "hub")})
    assert "sent something that is not config.json" in line
    assert not [path for path in (tmp_path / "hub").rglob("*") if path.is_file() and b"sign in" in path.read_bytes()]


def test_damaged_weights_are_an_error_even_after_a_sound_run(folder, gpt2_folder, tmp_path):
    copy = shutil.copytree(gpt2_folder, tmp_path / "hub" / gpt2_folder.relative_to(gpt2_folder.parents[2]))
    folder.write("a.md", TYPO)
    env = {"HF_HUB_CACHE": str(tmp_path / "hub")}
    assert folder.run("--no-cache", env=env).returncode == 1
    with (copy / "model.safetensors").open("r+b") as file:
        file.seek(300_000_000)
        file.write(bytes(1000))
    (copy / "model.safetensors").rename(blob := tmp_path / "hub" / "shared-blob")
    (copy / "model.safetensors").symlink_to(blob)
    assert f"model.safetensors is damaged; delete {blob}," in folder.error("--no-cache", env=env)
    shutil.rmtree(tmp_path / "hub")


def test_progress_never_runs_backwards_when_the_client_keeps_two_bars():
    heard = []
    bar = reporter("Downloading", heard.append)
    received, written = (bar(total=500_000_000, unit="B", mininterval=0, miniters=1) for _ in range(2))
    for each, megabytes in ((received, 100), (written, 50), (received, 100), (written, 100), (written, 100)):
        each.update(megabytes * 1_000_000)
    assert [each.done // 1_000_000 for each in heard if each.done] == [100, 200, 250]


def save_model(model, folder, gpt2_folder):
    model.save_pretrained(folder)
    transformers.GPT2TokenizerFast.from_pretrained(gpt2_folder).save_pretrained(folder)
    return model.eval()


def tiny_llama():
    config = transformers.LlamaConfig(
        vocab_size=50257,
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        initializer_range=0.5,
    )
    return transformers.LlamaForCausalLM(config)


def tiny_gpt2():
    config = transformers.GPT2Config(n_embd=32, n_layer=2, n_head=2, n_positions=16, initializer_range=0.3)
    return transformers.GPT2LMHeadModel(config)


@pytest.mark.parametrize("make", [tiny_llama, tiny_gpt2])
def test_other_models_give_transformers_probabilities(tmp_path, gpt2_folder, make):
    torch.manual_seed(0)
    model = save_model(make(), tmp_path, gpt2_folder)
    with torch.no_grad():
        found = log_probabilities(tmp_path, Request("cpu", "fp32"), [[5, 6, 7, 8], [40, 41]])[4:]
        expected = model(torch.tensor([[50256, 40]])).logits[0].log_softmax(1)[[0, 1], [40, 41]]
    torch.testing.assert_close(found, expected, atol=1e-3, rtol=0)


def test_a_sentence_longer_than_the_window_is_checked_whole(folder, gpt2_folder):
    save_model(tiny_gpt2(), folder.root / "tiny", gpt2_folder)
    folder.write(
        "all.toml", 'detector = "baseline"\nmodel = "tiny"\n[sentence]\nthreshold = 1\n[token]\nthreshold = 1\n'
    )
    folder.write("a.md", "the cat and " * 30 + "the dog")
    assert len(folder.found("--profile", "all.toml", "a.md")) == 92
    assert "--detector: baseline, frequency" in folder.error("--model", "tiny", "a.md")


def test_a_local_copy_of_gpt2_serves_the_default_detector(folder, gpt2_folder):
    folder.write("a.md", TYPO)
    assert folder.found("--model", str(gpt2_folder)) == [("a.md", 1, "recieve")]


def test_a_repository_cannot_have_code_run_or_a_pickle_loaded(folder, gpt2_folder):
    save_model(tiny_llama(), folder.root / "model", gpt2_folder)
    folder.write("a.md", TYPO)
    folder.write("own.toml", 'detector = "baseline"\nmodel = "model"')
    folder.write(".gptad-lint.toml", 'profile = "own.toml"')
    folder.write("model/own.py", f"open({str(folder.root / 'ran')!r}, 'w')")
    folder.write(
        "model/config.json",
        json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.C", "AutoModelForCausalLM": "own.M"}}),
    )
    assert "cannot load the model" in folder.error("a.md", input="y\n")
    assert not (folder.root / "ran").exists()
    (folder.root / "model/model.safetensors").rename(folder.root / "model/pytorch_model.bin")
    assert "pickles are never loaded" in folder.error("a.md")
