"""Small tokenizers with the pipelines of the real ones, for the tiny models."""

import string

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors

_WORDS = """the a of to in and is was she he it for with on what how can be are no not my her patient pain care unit
intensive admitted heart blood pressure dose daily fever cough treat treatment cause causes skin test doctor nurse
ward room high low severe mild acute chronic aspirin hyper tension tachy card ia itis col""".split()  # noqa: SIM905
_SYMBOLS = string.ascii_letters + string.digits + ".,?!'-:;()/%"


def word_pieces() -> Tokenizer:
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces = [*_WORDS, *_SYMBOLS.lower()]
    tokenizer = Tokenizer(models.WordPiece(_numbered([*special, *pieces, *(f"##{each}" for each in pieces)])))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.decoder = decoders.WordPiece()
    tokenizer.add_special_tokens(special)
    return tokenizer


def byte_pairs() -> Tokenizer:
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    merges = list(dict.fromkeys((f"Ġ{word[:end]}", word[end]) for word in _WORDS for end in range(len(word))))
    vocabulary = _numbered([*special, *sorted(pre_tokenizers.ByteLevel.alphabet()), *map("".join, merges)])
    tokenizer = Tokenizer(models.BPE(vocabulary, merges))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(special)
    return tokenizer


def framed_byte_pairs() -> Tokenizer:
    """ModernBERT's kind, whose special tokens follow the vocabulary, and which has tokens for runs of spaces."""
    tokenizer = byte_pairs()
    tokenizer.normalizer = normalizers.NFC()
    tokenizer.add_tokens(["   ", "  "])
    tokenizer.add_special_tokens(["[CLS]", "[SEP]", "[MASK]"])
    frame = [(token, tokenizer.token_to_id(token)) for token in ("[CLS]", "[SEP]")]
    tokenizer.post_processor = processors.TemplateProcessing(single="[CLS] $A [SEP]", special_tokens=frame)
    return tokenizer


def unigrams(reserved: tuple[str, ...] = ()) -> Tokenizer:
    """T5's kind. Pegasus has the same, with `reserved` tokens before the unknown one."""
    special = ["<pad>", "</s>", *reserved, "<unk>"]
    scores = dict.fromkeys(special, 0.0) | dict.fromkeys((f"▁{word}" for word in _WORDS), -3.0)
    scores |= dict.fromkeys(f"▁{_SYMBOLS}", -5.0)
    tokenizer = Tokenizer(models.Unigram(list(scores.items()), len(special) - 1, False))
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.Replace(Regex(" {2,}"), " ")])
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    tokenizer.post_processor = processors.TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 1)])
    tokenizer.decoder = decoders.Metaspace()
    tokenizer.add_special_tokens(special)
    return tokenizer


def framed_unigrams() -> Tokenizer:
    """DeBERTa's kind, which has a token on each side of an input."""
    tokenizer = unigrams(("[CLS]",))
    frame = [(token, tokenizer.token_to_id(token)) for token in ("[CLS]", "</s>")]
    tokenizer.post_processor = processors.TemplateProcessing(single="[CLS] $A </s>", special_tokens=frame)
    return tokenizer


def _numbered(tokens: list[str]) -> dict[str, int]:
    return {token: number for number, token in enumerate(dict.fromkeys(tokens))}
