import pytest
import torch
import transformers
from ossicle_train.train_preference import mean_log_probabilities, preference_loss

SPECIAL = {"vocab_size": 40, "pad_token_id": 0, "eos_token_id": 1, "decoder_start_token_id": 0}
T5 = transformers.T5Config(d_model=16, d_kv=8, d_ff=32, num_layers=2, num_heads=2, **SPECIAL)


def test_sharing_a_texts_keys_changes_no_probability_and_no_gradient():
    torch.manual_seed(0)
    model = transformers.T5ForConditionalGeneration(T5).eval()
    sources = [[5, 6, 7, 8, 1], [9, 10, 1]]
    targets = [[[0, 11, 12, 1], [0, 13, 1]], [[0, 14, 15, 16, 1]]]
    shared = torch.cat(mean_log_probabilities(model, sources, targets))
    alone = torch.stack(
        [
            -model(torch.tensor([source]), labels=torch.tensor([target[1:]])).loss
            for source, each in zip(sources, targets, strict=True)
            for target in each
        ]
    )
    torch.testing.assert_close(shared, alone)
    weight = model.encoder.block[0].layer[0].SelfAttention.v.weight
    torch.testing.assert_close(torch.autograd.grad(shared.sum(), weight), torch.autograd.grad(alone.sum(), weight))


@pytest.mark.parametrize(("worths", "directions"), [([1.0, 0.0], [1, -1, 1]), ([0.5, 1.2], [-1, 1, 1])])
def test_a_step_raises_the_better_draft_and_the_reference_and_lowers_the_worse(worths, directions):
    means = torch.full([3], -1.0, requires_grad=True)
    preference_loss(means, torch.tensor(worths)).backward()
    assert (-means.grad).sign().tolist() == directions
