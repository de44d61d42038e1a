"""Writes a model's graphs, manifest entry and trained adapter into models/."""

import argparse
from pathlib import Path

from huggingface_hub import hf_hub_download
from transformers import AutoConfig

from .bundle import CHECKPOINT_FILES, write_adapter, write_model
from .catalog import CHECKPOINTS, REPOSITORY


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", choices=list(CHECKPOINTS))
    parser.add_argument("--adapter", type=Path, help="a run's adapter.safetensors; without it the adapter stays")
    parser.add_argument("--out", type=Path, default=REPOSITORY / "models")
    arguments = parser.parse_args()
    if arguments.adapter and len(arguments.models) > 1:
        parser.error("an adapter belongs to one model")
    for name in arguments.models:
        checkpoint = CHECKPOINTS[name]
        paths = [
            hf_hub_download(checkpoint.repository, file, revision=checkpoint.revision) for file in CHECKPOINT_FILES
        ]
        config = AutoConfig.from_pretrained(checkpoint.repository, revision=checkpoint.revision)
        write_model(arguments.out, name, checkpoint, config, Path(paths[0]).parent)
        if arguments.adapter:
            write_adapter(arguments.out, name, arguments.adapter)


if __name__ == "__main__":
    main()
