"""ROUGE F1 with Porter's stemmer, by Google's package, as MEDIQA scores it. Answers each JSON line with another."""

import json
import sys

from rouge_score.rouge_scorer import RougeScorer


def main() -> None:
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True)
    for line in sys.stdin:
        scores = [scorer.score(reference, summary) for reference, summary in json.loads(line)]
        print(json.dumps([[score.fmeasure for score in each.values()] for each in scores]), flush=True)


if __name__ == "__main__":
    main()
