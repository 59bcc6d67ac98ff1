"""examples/generate_text.py, on tiny models with random weights."""

import pickle
import sys

import torch

from support import ROOT

sys.path.append(str(ROOT / "examples"))
from generate_text import Request, generate

REQUESTS = [
    Request((5, 9, 2), seed=1),
    Request((7,), seed=2**63, temperature=1, top_k=0, top_p=1),
    Request((5, 9, 2), seed=3, temperature=1.5, top_k=0, top_p=0.7),
    Request((1, 2, 3, 4, 5, 6), seed=4, temperature=0),
]


def tiny_model(seed):
    from transformers import GPT2Config, GPT2LMHeadModel

    torch.manual_seed(seed)
    sizes = {"vocab_size": 300, "n_positions": 24, "n_embd": 16, "n_layer": 1, "n_head": 2}
    config = GPT2Config(**sizes, initializer_range=0.2, bos_token_id=0, eos_token_id=0)
    return GPT2LMHeadModel(config).double().eval()


def test_a_request_gets_the_same_tokens_however_it_is_served():
    model = tiny_model(0)
    batched = generate(model, REQUESTS, 24)
    assert [len(request.tokens) for request in batched] == [24] * 4
    assert batched[0].tokens != generate(model, [Request((5, 9, 2), seed=2)], 24)[0].tokens

    assert [generate(model, [request], 24)[0] for request in REQUESTS] == batched
    restarted = pickle.loads(pickle.dumps(generate(model, REQUESTS, 10)))
    assert generate(tiny_model(0), restarted[::-1], 24)[::-1] == batched
    for draft in (model, tiny_model(1)):
        assert generate(model, REQUESTS, 24, draft) == batched
