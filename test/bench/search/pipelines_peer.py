"""Times Transformers' fill-mask pipelines. The first JSON line names the models, and each later one is a sentence."""

import json
import sys
import time

import torch
import transformers


def main() -> None:
    setup = json.loads(sys.stdin.readline())
    torch.set_num_threads(setup["threads"])
    pipelines = [
        transformers.pipeline("fill-mask", model["repository"], revision=model["revision"], device="cpu", top_k=10)
        for model in setup["models"]
    ]
    print(json.dumps({"version": transformers.__version__}), flush=True)
    for line in sys.stdin:
        gap = json.loads(line)
        times = []
        for pipeline in pipelines:
            started = time.perf_counter()
            assert pipeline.tokenizer
            pipeline(f"{gap['left']}{pipeline.tokenizer.mask_token}{gap['right']}")
            times.append(1000 * (time.perf_counter() - started))
        print(json.dumps({"ms": times}), flush=True)


if __name__ == "__main__":
    main()
