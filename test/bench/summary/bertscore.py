"""BERTScore F1 (Zhang et al. 2020) by its authors' package. Reads one JSON line and writes one."""

import json
import sys

import bert_score

MODEL = "FacebookAI/roberta-base"
LAYER = 10  # The layer that the package picks for this model.


def main() -> None:
    request = json.loads(sys.stdin.readline())
    references: list[str] = request["references"]
    summaries = [summary for system in request["systems"] for summary in system]
    # One call embeds each distinct text once. The package fails on an empty summary, so a full stop stands in for it.
    _, _, f1 = bert_score.score(
        [summary or "." for summary in summaries],
        references * len(request["systems"]),
        model_type=MODEL,
        num_layers=LAYER,
    )
    scorer = f"{MODEL}, layer {LAYER}, no idf weights, not rescaled"
    print(json.dumps({"scorer": scorer, "f1": f1.reshape(-1, len(references)).tolist()}), flush=True)


if __name__ == "__main__":
    main()
