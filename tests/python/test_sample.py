"""That sampling's arguments reach C++. The filters themselves are tested there."""

import numpy as np
import pytest
import torch

import philox
import philox.torch
from support import raw


def normal_logits(shape, device):
    return philox.normal(philox.torch.seed(9, device), scale=3, size=shape)


def test_tokens_win_the_race_that_the_manual_defines(device):
    logits, state = normal_logits((4, 1000), device), philox.torch.seed(1, device)
    twin = state.clone()
    noise = torch.stack([philox.gumbel(philox.split(twin, 1)[0], size=1000) for _ in range(4)])
    scores = logits.double() + 0.5 * noise.double()
    assert torch.equal(philox.sample(state, logits, temperature=0.5), scores.argmax(-1))
    assert torch.equal(state, twin)


def test_each_row_of_a_mixed_batch_is_as_if_alone(device):
    logits = normal_logits((4, 5000), device).bfloat16()
    states = philox.seed(torch.tensor([1, 2, 3, 4], device=device))
    settings = {
        "temperature": [0.0, 0.7, 1.0, 2.0],
        "top_k": [0, 40, 0, 7],
        "top_p": [1, 0.9, 0.5, 1],
    }
    arrays = {key: torch.tensor(values, device=device) for key, values in settings.items()}
    positions, log_probs = torch.arange(10, 14, device=device), torch.empty(4, device=device)
    tokens = philox.sample(states, logits, positions=positions, log_probs=log_probs, **arrays)
    for b in range(4):
        state = philox.fold_in(philox.torch.seed(b + 1, device), 10 + b)
        own = {key: values[b] for key, values in settings.items()}
        assert philox.sample(state, logits[b].float(), **own) == tokens[b]
    assert tokens[0] == logits[0].argmax()
    kept = logits[3].float().topk(7).values / 2
    assert torch.isclose(log_probs[3], logits[3, tokens[3]] / 2 - kept.logsumexp(0))


def test_shapes():
    state, logits = philox.seed(0), np.zeros((3, 10), np.float32)
    assert philox.sample(state, logits[0]).shape == ()
    assert philox.sample(state, logits[0], 7).shape == (7,)
    assert philox.sample(state, logits, num_samples=0).shape == (3, 0)
    distinct = philox.sample(state, logits, num_samples=10, replace=False)
    assert (np.sort(distinct) == np.arange(10)).all()
    steps = philox.sample(philox.split(state, 3), logits[0], positions=np.ones((3, 2), int))
    assert steps.shape == (3, 2)
    assert (steps[:, 0] == steps[:, 1]).all()


def test_shards_combine_by_one_max(device):
    logits, state = normal_logits((6, 1001), device), philox.torch.seed(2, device)
    keys = torch.empty(3, 6, dtype=torch.int64, device=device)
    for rank, shard in enumerate(logits.split(334, dim=1)):
        philox.sample(state, shard, first_token=334 * rank, sort_keys=keys[rank], advance=False)
    assert torch.equal(philox.tokens_of(keys.amax(0)), philox.sample(state, logits))


def test_compiled_sampling_is_the_same(device):
    logits, states = normal_logits((3, 2, 500), device), philox.torch.seed([1, 2, 3], device)
    positions = torch.arange(6, device=device).view(3, 2)
    top_p = torch.tensor([[0.5], [0.9], [1.0]], device=device)

    def step(state, logits):
        options = {"temperature": 0.8, "top_p": top_p, "positions": positions}
        drawn = philox.torch.sample(states, logits + 1, return_log_probs=True, **options)
        return *drawn, philox.torch.sample(state, logits, top_k=5, num_samples=3, replace=False)

    state, twin = philox.torch.seed(4, device), philox.torch.seed(4, device)
    compiled = torch.compile(step, fullgraph=True, backend="aot_eager")
    for _ in range(2):
        assert list(map(raw, compiled(state, logits))) == list(map(raw, step(twin, logits)))
    assert state.tolist() == [36, 0, 4]
    expected = philox.sample(states, logits + 1, temperature=0.8, top_p=top_p, positions=positions)
    assert torch.equal(compiled(state, logits)[0], expected)
    with pytest.raises(ValueError, match="no gradient"):
        philox.torch.sample(state, logits.requires_grad_(), return_log_probs=True)


def test_seeds_and_children_of_arrays(device):
    numbers = torch.tensor([5, 0, 2**40], device=device)
    states = philox.seed(numbers)
    assert states.device == numbers.device
    assert states.tolist() == [[0, 0, 5], [0, 0, 0], [0, 0, 2**40]]
    pairs = list(zip(states, numbers.tolist(), strict=True))
    for children, each in [
        (philox.fold_in(states, numbers), [philox.fold_in(s, i) for s, i in pairs]),
        (philox.fold_in(states[0], numbers), [philox.fold_in(states[0], i) for _, i in pairs]),
        (philox.fold_in(states, "a"), [philox.fold_in(s, "a") for s in states]),
    ]:
        assert torch.equal(children, torch.stack(each))
    with pytest.raises(ValueError, match="2 numbers for 3"):
        philox.fold_in(states, numbers[:2])
    assert philox.seed([1, 2**64 - 1])[:, 2].tolist() == [1, 2**64 - 1]


def test_a_table_changes_no_pick(device):
    weights, state = normal_logits(600_000, device).abs(), philox.torch.seed(3, device)
    many = philox.choice(state, len(weights), 50_000, p=weights, advance=False)
    # Two rows get no table.
    few = philox.categorical(state, weights=weights.expand(2, 1, -1), size=(2, 100))
    assert torch.equal(many[:200], few.flatten())


def test_weighted_choices_reach_past_2_to_the_23(device):
    weights, state = torch.zeros(2**23 + 5, device=device), philox.torch.seed(3, device)
    weights[-3:] = 1
    last = [2**23 + 2, 2**23 + 3, 2**23 + 4]
    assert philox.choice(state, len(weights), 100, p=weights).unique().tolist() == last
    assert sorted(philox.choice(state, len(weights), 3, False, weights).tolist()) == last
