"""A pretrained transformer that gives each of some texts a vector, and can be tuned."""

import numpy as np
import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer
from transformers.utils.logging import disable_progress_bar

from descent import mixed_precision

NAME = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH = 384
MAX_TOKENS = 32


class Encoder(nn.Module):
    def __init__(self, texts: list[str]) -> None:
        super().__init__()
        disable_progress_bar()
        ids = AutoTokenizer.from_pretrained(NAME)(texts, truncation=True, max_length=MAX_TOKENS)
        self.texts = [torch.tensor(each) for each in ids["input_ids"]]
        self.lengths = np.array([len(text) for text in self.texts])
        # Dropout takes a third of the time on a CPU, and one epoch is too short to overfit.
        self.model = AutoModel.from_pretrained(
            NAME, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.model.embeddings.requires_grad_(False)

    def forward(self, indices: np.ndarray) -> torch.Tensor:
        ids = nn.utils.rnn.pad_sequence([self.texts[index] for index in indices], batch_first=True)
        mask = ids > 0
        with mixed_precision():
            states = self.model(input_ids=ids, attention_mask=mask).last_hidden_state
        return (states.float() * mask[:, :, None]).sum(1) / mask.sum(1, keepdim=True)
