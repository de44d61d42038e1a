"""Trains Pegasus on questions, and installs it in Flan-T5's seat."""

import argparse
import subprocess
from dataclasses import replace
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from .bundle import save_weights, write_adapter, write_model
from .catalog import PEGASUS, REPOSITORY, RUNS
from .outliers import find_outliers
from .questions import DEFAULT_SETS, Summarized, read_questions
from .train_summary import EPOCHS, train
from .tuning import ADAPTER_FILE

_NAME = "pegasus-large"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--checkpoint", default=PEGASUS.repository, help="a repository on the hub, or a folder")
    parser.add_argument("--epochs", type=float, default=EPOCHS)
    parser.add_argument("--run", type=Path, default=RUNS / _NAME)
    arguments = parser.parse_args()
    questions = read_questions(arguments.data, list(DEFAULT_SETS))
    train_and_install(arguments.checkpoint, questions, arguments.epochs, arguments.run)


def train_and_install(source: str, questions: list[Summarized], epochs: float, folder: Path) -> None:
    bundle = folder / "bundle"
    files = bundle / _NAME / "checkpoint"
    files.mkdir(parents=True, exist_ok=True)
    # The hub has Pegasus as a pickle and a SentencePiece model. The product reads safetensors and tokenizer.json.
    model = AutoModelForSeq2SeqLM.from_pretrained(source, dtype=torch.float32)
    config = model.config
    save_weights(model, files)
    config.save_pretrained(files)
    tokenizer = AutoTokenizer.from_pretrained(source).backend_tokenizer
    tokenizer.save(str(files / "tokenizer.json"))
    outliers = find_outliers(model, tokenizer)
    del model

    train(replace(PEGASUS, repository=str(files)), questions, epochs, folder)
    write_model(bundle, _NAME, PEGASUS, config, files, outliers)
    write_adapter(bundle, _NAME, folder / ADAPTER_FILE)
    subprocess.run(["node", str(REPOSITORY / "dist" / "cli.js"), "models", "adopt", str(bundle)], check=True)


if __name__ == "__main__":
    main()
