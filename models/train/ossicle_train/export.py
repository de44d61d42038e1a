"""Writes a trained adapter into models/, or else a model's graphs, layout and manifest entry."""

import argparse
from pathlib import Path
from typing import get_args

from huggingface_hub import hf_hub_download

from .bundle import CHECKPOINT_FILES, AdapterKind, write_adapter, write_model
from .catalog import CHECKPOINTS, REPOSITORY
from .outliers import find_outliers, read_outliers
from .tuning import load_base_model, load_tokenizer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=list(CHECKPOINTS))
    parser.add_argument("--adapter", type=Path, help="a run's adapter.safetensors; nothing else is then written")
    parser.add_argument("--kind", choices=get_args(AdapterKind), default="first", help="which adapter that is")
    parser.add_argument("--out", type=Path, default=REPOSITORY / "models")
    arguments = parser.parse_args()
    if arguments.adapter:
        write_adapter(arguments.out, arguments.model, arguments.adapter, arguments.kind)
        return
    checkpoint = CHECKPOINTS[arguments.model]
    paths = [hf_hub_download(checkpoint.repository, file, revision=checkpoint.revision) for file in CHECKPOINT_FILES]
    model = load_base_model(checkpoint)
    # Other outliers would give other weights, which every user would have to download again.
    layout = arguments.out / arguments.model / "layout.json"
    outliers = read_outliers(layout) if layout.exists() else find_outliers(model, load_tokenizer(checkpoint))
    write_model(arguments.out, arguments.model, checkpoint, model.config, Path(paths[0]).parent, outliers)


if __name__ == "__main__":
    main()
