import gzip
import json
import random
from itertools import islice

import pytest
from ossicle_train import tiny_tokenizers
from ossicle_train.batches import batches_of_like_length
from ossicle_train.catalog import LABELS
from ossicle_train.gap_examples import denoising_example, infilling_example, masked_example
from ossicle_train.gaps import Corpus, Query
from ossicle_train.ngrams import RankedQuery, is_held_out, ranked_training_queries
from ossicle_train.rows import read_rows
from ossicle_train.trigrams import TrigramIndex
from transformers import PreTrainedTokenizerFast

PIECES = PreTrainedTokenizerFast(
    tokenizer_object=tiny_tokenizers.word_pieces(), cls_token="[CLS]", sep_token="[SEP]", mask_token="[MASK]"
)
PAIRS = PreTrainedTokenizerFast(
    tokenizer_object=tiny_tokenizers.byte_pairs(), bos_token="<s>", eos_token="</s>", mask_token="<mask>"
)
QUERY = Query(["the ", " is mild"], ["hypertension"])


def spelt(tokenizer, ids):
    return " ".join(tokenizer.convert_ids_to_tokens(list(ids)))


def write_gzip(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.compress(text.encode()))


def test_one_mask_predicts_a_long_words_first_piece():
    example = masked_example(PIECES, QUERY)
    assert spelt(PIECES, example.source) == "[CLS] the [MASK] is mild [SEP]"
    assert example.labels == {2: PIECES.convert_tokens_to_ids("hyper")}


def test_the_decoder_learns_the_answer_and_the_token_that_ends_it():
    example = denoising_example(PAIRS, Query(["the ", " is mild"], ["pains"]))
    assert spelt(PAIRS, example.source) == "<s> Ġthe <mask> Ġis Ġmild </s>"
    assert spelt(PAIRS, example.target) == "</s> <s> Ġthe Ġpain s"
    assert (list(example.labels), spelt(PAIRS, example.labels.values())) == ([2, 3, 4], "Ġpain s Ġis")


def test_infilling_writes_the_ranked_answers():
    example = infilling_example(PAIRS, RankedQuery("the * is", ["pain", "dose"]))
    assert spelt(PAIRS, example.labels.values()) == "<s> Ġpain Ġdose </s>"


@pytest.mark.parametrize(
    "queries_of",
    [
        lambda corpus: corpus.sentence_queries(lambda word: len(word) > 7),
        lambda corpus: map(corpus.with_other_answers, corpus.ngram_queries()),
    ],
)
def test_names_and_numbers_are_never_answers(tmp_path, queries_of):
    text = "Zorblatt gave 987 doses of the medicine to Quillfeather during the winter."
    for name in ("wikipedia", "pmc-trials", "medquad"):
        write_gzip(tmp_path / "prose" / f"{name}-train.jsonl.gz", json.dumps({"text": text}))
    queries = islice(queries_of(Corpus(tmp_path, 1)), 500)
    answers = {word.lower() for query in queries for word in query.answers + query.others}
    assert "medicine" in answers
    assert not answers & {"zorblatt", "quillfeather", "987"}


def test_a_trigram_has_every_answer_of_the_corpus_and_none_across_runs():
    index = TrigramIndex(
        ["in the end", "in the end of it", "in the house", "in the Andes", "all but in", "the rest is"]
    )
    assert sorted(index.answers(["in", "the"], [], 9)) == ["end", "end", "house"]
    assert len(index.answers(["in", "the"], [], 2)) == 2
    assert index.answers(["the"], ["of"], 9) == ["end"]
    assert index.answers([], ["the", "rest"], 9) == []
    assert index.answers(["in", "no"], [], 9) == index.answers(["in", "the", "end"], [], 9) == []


def test_held_out_phrases_are_not_trained_on(tmp_path):
    firsts = ["in", "of", "to", "on", "it", "be"]
    write_gzip(tmp_path / "ngrams" / "netspeak-sample.tsv.gz", "".join(f"{word} the end\t9\n" for word in firsts))
    trained = next(each.answers for each in ranked_training_queries(tmp_path) if each.query == "* the end")
    assert set(trained) == {word for word in firsts if not is_held_out(word)} != set(firsts)


def test_batches_hold_every_item_once_within_their_budget():
    batches = batches_of_like_length(range(1, 50), lambda item: item, 100, random.Random(1))
    assert sorted(item for batch in batches for item in batch) == list(range(1, 50))
    assert all(len(batch) * max(batch) <= 100 for batch in batches)


def test_there_are_two_thousand_distinct_model_labelled_summaries():
    rows = read_rows(LABELS / "meqsum-reworded.jsonl") + read_rows(LABELS / "written-questions.jsonl")
    assert len({row["id"] for row in rows if row["summary"].endswith("?")}) >= 2000
