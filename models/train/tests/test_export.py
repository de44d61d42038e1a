import subprocess

import numpy as np
import torch
import transformers
from ossicle_train import tiny_tokenizers
from ossicle_train.catalog import REPOSITORY
from ossicle_train.graph.weights import quantize
from ossicle_train.judge import Case, Judge
from ossicle_train.pegasus import train_and_install
from ossicle_train.questions import Summarized
from ossicle_train.tiny import tiny_deberta, write_tiny_models
from safetensors.numpy import load_file

FIXTURES = REPOSITORY / "test" / "fixtures"


def test_quantizing_errs_by_half_a_step_at_most():
    values = np.random.default_rng(0).normal(size=(4, 256)).astype(np.float32)
    values[0] = 0
    levels, scales = quantize(values, 63)
    assert np.abs(levels).max() == 63
    assert np.all(np.abs(levels * scales - values) <= scales * 0.5001)


def test_the_committed_tiny_graphs_are_what_the_exporter_makes(tmp_path):
    write_tiny_models(tmp_path)
    made = [*tmp_path.glob("*/*/*er.*.onnx"), *tmp_path.glob("*/*/layout.json")]
    assert len(made) == 34
    assert [path for path in made if path.read_bytes() != (FIXTURES / path.relative_to(tmp_path)).read_bytes()] == []


def test_the_judge_computes_what_transformers_does_where_every_token_sees_every_other():
    torch.manual_seed(0)
    model = tiny_deberta(tiny_tokenizers.framed_unigrams())
    for parameter in model.parameters():
        parameter.data = torch.randn_like(parameter) * 0.3
    tokens = torch.randint(4, 60, [40])
    ours = Judge(model)(Case(tokens, torch.arange(40), torch.zeros(40), torch.tensor([0])))
    theirs = model(tokens[None]).logits[0]
    assert torch.allclose(ours, theirs[1] - theirs.mean(), atol=1e-4)


def test_one_command_trains_pegasus_and_seats_it(tmp_path, monkeypatch):
    monkeypatch.setenv("OSSICLE_MODELS", str(tmp_path / "store"))
    tokenizer = tiny_tokenizers.unigrams()
    sizes = {f"{side}_{name}": 2 for side in ("encoder", "decoder") for name in ("layers", "attention_heads")}
    config = transformers.PegasusConfig(
        vocab_size=tokenizer.get_vocab_size(), d_model=128, encoder_ffn_dim=128, decoder_ffn_dim=128, **sizes
    )
    transformers.PegasusForConditionalGeneration(config).save_pretrained(tmp_path / "hub")
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(tmp_path / "hub")

    questions = [Summarized("my cough is severe, what can treat it", ["what can treat a severe cough?"])]
    train_and_install(str(tmp_path / "hub"), questions, 3, tmp_path / "run")

    adapter = load_file(tmp_path / "run" / "adapter.safetensors")
    assert all(values.any() for values in adapter.values())
    command = ["node", REPOSITORY / "dist" / "cli.js", "models", "list"]
    listed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "pegasus-large" in listed
    assert "flan-t5-base" not in listed
