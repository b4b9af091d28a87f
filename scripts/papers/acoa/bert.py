"""BERT's WordPiece tokens."""

from tokenizers import Tokenizer


def fit(texts: list[str]) -> list[list[str]]:
    tokenizer = Tokenizer.from_pretrained("google-bert/bert-base-uncased")
    return [each.tokens for each in tokenizer.encode_batch(texts, add_special_tokens=False)]
