"""Trains a small transformer or conv net, and prints a digest of every bit that it computed."""

import hashlib
import sys

import torch
from torch import nn
from torch.nn import functional


class Transformer(nn.Module):
    def __init__(self, vocabulary=19, width=8, length=6):
        super().__init__()
        self.tokens, self.places = nn.Embedding(vocabulary, width), nn.Embedding(length, width)
        self.block = nn.TransformerEncoderLayer(width, 2, 12, 0.0, "gelu", batch_first=True, norm_first=True)
        self.drop, self.head = nn.Dropout(0.25), nn.Linear(width, vocabulary, bias=False)

    def forward(self, ids):
        x = self.drop(self.tokens(ids) * 0.5 + self.places(torch.arange(ids.shape[1])))
        mask = nn.Transformer.generate_square_subsequent_mask(ids.shape[1])
        return self.head(self.block(x, mask)).transpose(1, 2)


def transformer():
    model, ids = Transformer(), torch.randint(19, (3, 6))
    targets = ids.roll(-1, 1)
    targets[:, -1] = -100
    return model, ids, targets, torch.optim.AdamW(model.parameters(), lr=0.01)


def conv_net():
    model = nn.Sequential(
        nn.Conv2d(3, 4, 3, padding=1, bias=False),
        nn.BatchNorm2d(4),
        nn.ReLU(inplace=True),
        nn.MaxPool2d(3, 2, 1),
        nn.Conv2d(4, 6, 3, stride=2, groups=2),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(6, 5),
    )
    images = torch.randn(2, 3, 10, 10).contiguous(memory_format=torch.channels_last)
    return model, images, torch.randint(5, (2,)), torch.optim.SGD(model.parameters(), 0.1, momentum=0.9)


def train(model, inputs, targets, optimiser):
    for _ in range(3):
        optimiser.zero_grad()
        functional.cross_entropy(model(inputs), targets).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
    with torch.inference_mode():
        return [model.eval()(inputs), *model.state_dict().values(), torch.get_rng_state()]


if __name__ == "__main__":
    torch.manual_seed(0)
    for name in sys.argv[1:]:
        tensors = train(*globals()[name]())
        print(name, hashlib.sha256(b"".join(x.numpy().tobytes() for x in tensors)).hexdigest())
