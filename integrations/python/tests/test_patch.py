"""ogee.torch.patch, on PyTorch's modules and Hugging Face's."""

import copy
import io
from typing import Any

import ogee.torch as ot
import pytest
import torch
import transformers
from torch import nn
from torch.testing import assert_close
from transformers.activations import ACT2CLS, ACT2FN


def check_swap(module: nn.Module) -> None:
    x = torch.linspace(-8, 8, 2 * 3 * 5 * 7).reshape(2, 3, 5, 7)
    model = nn.Sequential(module)
    assert list(ot.patch(model).swapped) == ["0"]
    assert type(model[0]).__module__.startswith("ogee.")
    ours, theirs = x.clone(), x.double()
    assert_close(model(ours), module(theirs).float(), rtol=1e-6, atol=1e-7)
    assert_close(ours, theirs.float())  # overwritten by both or by neither


@pytest.mark.parametrize(
    "module",
    [
        nn.CELU(0.5),
        nn.ELU(0.5, inplace=True),
        nn.GELU(),
        nn.GELU("tanh"),
        nn.LogSigmoid(),
        nn.LogSoftmax(1),
        nn.Mish(),
        nn.SELU(),
        nn.SiLU(),
        nn.SiLU(inplace=True),
        nn.Sigmoid(),
        nn.Softmax(-1),
        nn.Softmax2d(),
        nn.Softplus(3),
        nn.Softsign(),
        nn.Tanh(),
    ],
    ids=repr,
)
def test_swaps_pytorch_s_modules(module: nn.Module) -> None:
    check_swap(module)


@pytest.mark.parametrize("name", ACT2CLS)
def test_swaps_hugging_face_s_modules(name: str) -> None:
    if name in {"gelu_10", "hardswish", "leaky_relu", "linear", "prelu", "relu", "relu6", "sqrtsoftplus", "xielu"}:
        assert list(ot.patch(nn.Sequential(ACT2FN[name])).kept) == ["0"]
    else:
        check_swap(ACT2FN[name])


class Doubled(nn.GELU):
    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return 2 * super().forward(x)


def test_says_what_it_swapped_and_kept() -> None:
    shared, hooked = nn.SiLU(), nn.Tanh()
    hooked.register_forward_hook(lambda *_: None)
    kept = [hooked, Doubled(), nn.ReLU(), nn.Softplus(threshold=1), nn.Softmax()]
    model = nn.Sequential(shared, nn.Linear(2, 2), nn.Sequential(shared), *kept).eval()
    report = ot.patch(model, accuracy="fast")
    assert list(report.swapped) == ["0", "2.0"]
    assert model[0] is model[2][0]
    assert (model[0].accuracy, model[0].training) == ("fast", False)
    assert list(model[3:]) == kept
    assert str(report).splitlines() == [
        "swapped 2 x SiLU -> ogee.torch.SiLU",
        "kept 1 x Tanh: its hooks would be lost",
        "kept 1 x Doubled: ogee has no module that computes the same",
        "kept 1 x ReLU: PyTorch already runs it at the speed of memory",
        "kept 1 x Softplus: its threshold changes its values",
        "kept 1 x Softmax: it has no dim",
    ]
    assert not ot.patch(model).swapped
    assert str(ot.patch(nn.GELU())) == "swapped nothing\nkept 1 x GELU: it is the model itself"


def test_overwrites_inputs_only_when_asked() -> None:
    for inplace in (False, True):
        model, x = nn.Sequential(nn.GELU()), torch.ones(3)
        ot.patch(model, inplace=inplace)
        assert (model(x) is x) == inplace


def test_refuses_a_bad_accuracy_before_swapping() -> None:
    model = nn.Sequential(nn.GELU())
    with pytest.raises(ValueError, match="not 'best'"):
        ot.patch(model, accuracy="best")  # type: ignore[arg-type]
    assert type(model[0]) is nn.GELU


SMALL = {"vocab_size": 50, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}


@pytest.mark.parametrize(("kind", "swaps"), [("bert", 3), ("gpt2", 2), ("llama", 2)])
def test_a_model_keeps_its_outputs_gradients_and_state(kind: str, swaps: int) -> None:
    torch.manual_seed(0)
    stock = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(kind, **SMALL)).eval()
    patched = copy.deepcopy(stock)
    assert len(ot.patch(patched).swapped) == swaps
    assert_close(patched.state_dict(), stock.state_dict())

    def run(model: Any) -> list[torch.Tensor]:
        hidden = model(torch.arange(12)[None]).last_hidden_state
        return [hidden, *torch.autograd.grad(hidden[..., 0].mean(), model.get_input_embeddings().weight)]

    assert_close(run(patched), run(stock))


def test_a_patched_model_can_be_saved() -> None:
    model, file, x = nn.Sequential(nn.Linear(3, 3), nn.ELU(0.5)), io.BytesIO(), torch.randn(4, 3)
    ot.patch(model)
    torch.save(model, file)
    file.seek(0)
    assert torch.equal(torch.load(file, weights_only=False)(x), model(x))
