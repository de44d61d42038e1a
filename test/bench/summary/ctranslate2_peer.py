"""Times CTranslate2 in int8. The first JSON line names the models; each later one is a question's job for each."""

import json
import sys
import time
from pathlib import Path
from typing import Any

import ctranslate2
from transformers import AutoTokenizer


def main() -> None:
    settings = json.loads(sys.stdin.readline())
    loaded = {
        model["name"]: _load(model, Path(settings["folder"]), settings["threads"]) for model in settings["models"]
    }
    print(json.dumps({"version": ctranslate2.__version__}), flush=True)

    for line in sys.stdin:
        started = time.perf_counter()
        for job in json.loads(line):
            tokenizer, translator = loaded[job["name"]]
            [result] = translator.translate_batch(
                [tokenizer.convert_ids_to_tokens(tokenizer.encode(job["text"]))],
                beam_size=settings["beams"],
                num_hypotheses=settings["beams"],
                no_repeat_ngram_size=settings["noRepeatNgram"],
                min_decoding_length=job["tokens"],
                max_decoding_length=job["tokens"],
            )
            for hypothesis in result.hypotheses:
                tokenizer.convert_tokens_to_string(hypothesis)
        print(json.dumps({"ms": 1000 * (time.perf_counter() - started)}), flush=True)


def _load(model: dict[str, str], folder: Path, threads: int) -> tuple[Any, Any]:
    converted = folder / f"{model['name']}-{model['revision']}"
    if not converted.exists():
        partial = folder / "partial"
        converter = ctranslate2.converters.TransformersConverter(model["repository"], revision=model["revision"])
        converter.convert(str(partial), quantization="int8", force=True)
        partial.rename(converted)
    tokenizer = AutoTokenizer.from_pretrained(model["repository"], revision=model["revision"])
    return tokenizer, ctranslate2.Translator(str(converted), compute_type="int8", intra_threads=threads)


if __name__ == "__main__":
    main()
