"""Makes a call for each of the recorder's rules, with arguments that a wrong rule would get wrong."""

import torch
from torch.nn import functional

UNARY = """abs angle asinh atan ceil cos cosh erf erfc exp exp2 expm1 floor hardsigmoid hardswish i0
    isfinite isinf isnan log_sigmoid mish neg reciprocal relu relu6 round selu sgn sigmoid sign signbit silu
    sin sinc sinh special_i0e special_i1 special_i1e square tan tanh trunc logical_not"""
OF_FRACTIONS = "acos asin atanh digamma erfinv lgamma log log10 log1p log2 rsqrt sqrt"
BINARY = """add sub rsub mul div atan2 copysign fmax fmin heaviside hypot logaddexp maximum minimum
    nextafter eq ne lt le gt ge floor_divide remainder fmod logical_and logical_or logical_xor"""
OF_INTEGERS = """bitwise_and bitwise_or bitwise_xor bitwise_left_shift bitwise_right_shift __lshift__
    __rshift__ gcd lcm div floor_divide remainder fmod eq le ge lt gt"""
REDUCTIONS = "sum mean nansum amax amin argmax argmin max min prod logsumexp var std all any"

aten = torch.ops.aten
torch.manual_seed(0)
x, y, cube = torch.randn(3, 4), torch.randn(3, 4), torch.randn(2, 3, 4)
unit, square = torch.rand(3, 4) * 0.8 + 0.1, torch.randn(4, 4)
whole, other = torch.randint(-9, 9, (3, 4)), torch.randint(1, 4, (3, 4))
mask, index, order = x > 0, torch.tensor([2, 0]), torch.rand(3, 4).argsort(1)
line, image, volume = torch.randn(2, 4, 9), torch.randn(2, 4, 7, 8), torch.randn(1, 2, 5, 6, 4)
scale, shift, classes = torch.rand(4) + 0.5, torch.randn(4), torch.tensor([3, -100, 0])


def elementwise():
    for name in UNARY.split():
        getattr(aten, name)(x * 4)
    for name in OF_FRACTIONS.split():
        getattr(aten, name)(unit)
    for name in BINARY.split():
        getattr(aten, name)(x, y)
    for name in OF_INTEGERS.split():
        getattr(aten, name)(whole, other)
    yield (1 + unit).acosh(), ~whole, unit**y, x**2, 2**x, 1 - x, x / 3, whole * 0.5, whole.exp(), x * mask
    yield x.add(y, alpha=0.25), x.sub(y, alpha=2), torch.rsub(x, y, alpha=4), x.clone().mul_(y), x.xlogy(unit)
    yield x.half() * y, x.bfloat16() * torch.tensor(0.5), x.double() + y, x.half() + y.bfloat16(), whole > 2.5
    yield [whole.div(other, rounding_mode=mode) for mode in ("floor", "trunc")]
    yield x.lerp(y, 0.25), x.lerp(y, unit), torch.where(mask, x, 0.0), torch.add(x, 2, out=torch.empty(3, 4))
    yield x.clamp(-0.5, 0.25), x.clamp(min=y), x.clamp_min(0.1), x.clamp_max(y), whole.clamp(0.5, 3)
    yield x.log().nan_to_num(2.0), unit.logit(0.3), functional.gelu(x, approximate="tanh"), functional.gelu(x)
    yield functional.elu(x, 0.5), functional.celu(x, 0.5), functional.glu(cube, 0), functional.prelu(x, scale)
    yield functional.leaky_relu(x, 0.2), functional.hardtanh(x, -0.2, 0.4), functional.softplus(x, 2, 1)
    yield functional.hardshrink(x, 0.8), functional.softshrink(x, 0.8), functional.threshold(x, 0.2, -3)
    yield torch._foreach_mul([x[0], y[:2]], [2.0, 3.0]), torch._foreach_norm([x[:1], cube], 1)


def random():
    yield functional.dropout(image, 0.25), aten.native_dropout(line, 0.75, True), unit.bernoulli()
    yield torch.empty(5).bernoulli_(0.25), torch.empty(6).normal_(30, 2), torch.empty(7).uniform_(-7, -5)
    yield torch.empty(8).exponential_(4), torch.rand_like(x), torch.randn_like(x), torch.randperm(5)
    yield unit.multinomial(2), torch.randint(7, (9,), dtype=torch.int32)


def arrays():
    yield (
        torch.arange(5),
        torch.arange(2, 7),
        torch.arange(1, 2, 0.25),
        torch.full((2,), 3),
        torch.zeros(2, 1),
    )
    yield torch.ones(3, dtype=torch.bool), x.new_full((2,), 1.5), whole.new_zeros(3), x.new_ones(4)
    yield x.clone().fill_(2), x.clone().fill_(y[0, 0]), y.clone().zero_(), torch.full_like(x, 7)
    yield torch.zeros_like(x, dtype=torch.int32), torch.ones_like(x), x.to(torch.int32), x.t().contiguous()
    yield x.clone().copy_(y[0]), x.double().copy_(y), x.view(2, -1), aten._unsafe_view(x, [12])
    yield aten._reshape_alias(x, [6, 2], [2, 1]), cube.transpose(0, -1), cube.permute(1, -1, 0), shift.t()
    yield x[:, None].expand(2, -1, 5, -1), x[None, :, None].squeeze(), x[None].squeeze(0), x.squeeze(1)
    yield cube.split(3, 2), cube.split(2, -1), cube.split([1, 2], 1), x.unsafe_split(2), cube.unbind(1)
    yield x.unsafe_split_with_sizes([3, 1], 1), torch.cat([x, torch.ones(0), y], 1), torch.stack([x, y], -1)
    yield cube[:, 1:, ::2], cube[..., :-1], cube[:, -1], x.repeat(2, 1, 3), cube.flip(0, 2), x.roll(5)
    yield cube.roll((1, 2), (0, 2)), x.tril(1), x.triu(-1), cube.unfold(2, 2, 1), cube.diagonal(1, 1, 2)
    yield [functional.pad(image, (1, 2, 3, 0), mode) for mode in ("reflect", "replicate", "circular")]
    yield functional.pad(x, (1, 2), value=5), aten.constant_pad_nd(x, [0, 1, 2, 0], 3)
    yield functional.pixel_shuffle(image, 2), functional.pixel_unshuffle(image[:, :, :6], 2)


def indexing():
    yield functional.embedding(order, square), x.gather(1, order[:, :2]), x.index_select(1, index)
    yield x.scatter(1, order, y), x.scatter(1, order[:, :1], 2.0), x.scatter_add(1, other, y)
    yield x.scatter_reduce(1, other, y, "amax", include_self=False), x.index_add(0, index, y[:2])
    yield x[index], x[:, index], square[order], cube[index[1:, None], index], x[mask], x.masked_select(mask)
    yield x.index_put((index,), y[:2], True), aten._index_put_impl_(x.clone(), [index, index], shift[:2])
    yield x.index_put((mask,), y[0, 0]), x.masked_fill(mask, -torch.inf), x.masked_fill(mask[0], y[0, 1])
    yield functional.one_hot(order, 6), mask.nonzero()
    yield x.masked_scatter(mask, y), x.select_scatter(y[0], 0, 1), x.slice_scatter(y[:, :2], 1, 1, None, 2)
    bags = order.flatten(), square, torch.tensor([0, 5, 5])
    yield functional.embedding_bag(*bags, mode="mean", padding_idx=1)
    yield aten._embedding_bag(square, bags[0], bags[2], False, 0, False, x.flatten())


def reductions():
    for name in REDUCTIONS.split():
        getattr(torch, name)(cube, dim=1, keepdim=True)
    yield cube.sum(), cube.sum((0, 2), dtype=torch.float64), mask.sum(), cube.max(), cube.var(0, correction=0)
    yield mask.count_nonzero(1), cube.norm(3, (0, 1)), aten.norm(x, 1, [1], True), cube.mean((-1, -2))
    yield x.cumsum(1), mask.cumsum(0), x.cumprod(0), x.cummax(0), x.cummin(1), x.logcumsumexp(0)
    yield cube.softmax(1), cube.log_softmax(0), aten._safe_softmax(x, 0), x.topk(2, 0, largest=False)
    yield x.sort(0, True), x.sort(dim=1, stable=True), other.flatten().bincount(x.flatten(), 6)
    yield torch.isin(whole, index, invert=True), torch.searchsorted(torch.arange(4), other, right=True)


def products():
    yield cube @ square, x.mm(square), cube.bmm(cube.mT), x.mv(shift), shift.dot(scale), shift.outer(scale)
    yield shift.addmm(x, square, beta=2, alpha=3), torch.baddbmm(x[:, :3], cube, cube.mT), square.trace()
    yield torch.einsum("bij, kj -> bki", cube, x), torch.linalg.cross(x, y, dim=0), torch.linalg.inv(square)
    yield torch.linalg.det(square), torch.linalg.cholesky(square @ square.T + 0.5, upper=True)
    yield (
        torch.linalg.solve(square, x.T),
        torch.linalg.svdvals(x),
        functional.bilinear(x.T, square, cube, x[0, :2]),
    )
    yield torch.fft.fft(x, 5, 0), torch.fft.ifft(x, norm="ortho"), torch.fft.irfft(torch.fft.rfft(x), 4)


def windows():
    yield (
        functional.linear(cube, square, shift),
        functional.conv1d(line, torch.randn(3, 4, 3), padding="same"),
    )
    yield functional.conv2d(image, torch.randn(4, 2, 3, 2), shift, (2, 1), (1, 0), (1, 2), 2)
    yield functional.conv_transpose2d(image, torch.randn(4, 2, 3, 2), shift, (2, 3), 1, (1, 2), 2)
    for rank, given in enumerate((line, image, volume), 1):
        yield getattr(functional, f"max_pool{rank}d")(given, 3, 2, 1, ceil_mode=True)
        yield getattr(functional, f"avg_pool{rank}d")(given, 3, 2, 1, count_include_pad=False)
        yield getattr(functional, f"adaptive_avg_pool{rank}d")(given, 3)
        yield functional.interpolate(given, scale_factor=1.5)
        yield functional.interpolate(
            given, 5, mode=("", "bi", "tri")[rank - 1] + "linear", align_corners=True
        )
    yield (
        functional.max_pool2d(image[0], (2, 3), dilation=(2, 1)),
        functional.adaptive_max_pool2d(image, (2, 3)),
    )
    yield functional.max_pool2d(image, 2, return_indices=True), aten._adaptive_avg_pool2d(image, [2, 5])
    yield functional.interpolate(image, scale_factor=(2, 1.5), mode="bicubic")
    yield functional.unfold(image, (2, 3), dilation=(2, 1), padding=1, stride=(1, 2))
    yield functional.grid_sample(image, torch.randn(2, 3, 2, 2), "nearest", "border", True)
    yield functional.grid_sample(image, torch.randn(2, 1, 3, 2), "bilinear", "reflection", False)
    yield functional.interpolate(image, scale_factor=1.7, mode="bilinear", align_corners=True)


def norms_and_attention():
    yield functional.layer_norm(cube, (3, 4), x, y, 0.1), functional.group_norm(image, 2, scale, shift, 0.1)
    yield functional.rms_norm(cube * 1e-4, (4,), scale), functional.rms_norm(cube.bfloat16() * 1e-4, (4,))
    yield functional.rms_norm(cube, (3, 4), x, 0.1), functional.instance_norm(image, None, None, scale, shift)
    yield functional.batch_norm(image, shift, scale, x[0], y[0], eps=0.1)
    yield aten.native_batch_norm(line, x[0], y[0], shift.clone(), scale.clone(), True, 0.5, 0.1)
    attend, heads = functional.scaled_dot_product_attention, torch.randn(3, 2, 4, 4, 8)
    hidden = torch.tensor([[1, 0, 1, 0], [0, 0, 0, 0], [1, 1, 1, 1], [0, 1, 0, 0]]).bool()
    yield attend(*heads, is_causal=True, scale=0.7), attend(*heads, square), attend(*heads, hidden)
    yield attend(heads[0], *heads[1:, :, :2], enable_gqa=True)
    yield aten._scaled_dot_product_flash_attention_for_cpu(*heads, attn_mask=square, scale=0.2)


def recurrences():
    states = torch.randn(2, 1, 3, 5)
    yield torch.nn.LSTM(4, 5)(cube, tuple(states)), torch.nn.GRU(4, 5, bias=False)(cube, states[0])
    yield torch.nn.RNN(4, 5)(cube), torch.nn.RNN(4, 5, nonlinearity="relu", batch_first=True)(cube)


def losses():
    yield (
        functional.cross_entropy(x, classes, scale, label_smoothing=0.1),
        functional.cross_entropy(x, unit.softmax(1)),
    )
    yield functional.cross_entropy(shift, classes[0]), functional.nll_loss(x, classes, scale, reduction="sum")
    yield functional.nll_loss(image, torch.randint(4, (2, 7, 8)), ignore_index=3, reduction="none")
    yield (
        functional.l1_loss(x, y),
        functional.mse_loss(x, y, reduction="sum"),
        torch.cosine_similarity(x, y, 0),
    )
    yield (
        functional.smooth_l1_loss(x, y, beta=0.5),
        functional.binary_cross_entropy(unit, unit.flip(0), scale),
    )
    yield functional.binary_cross_entropy_with_logits(x, unit, scale, pos_weight=unit[0], reduction="none")
    yield functional.kl_div(x, y, reduction="sum", log_target=True)


def optimisers():
    for kind, options in (
        (torch.optim.AdamW, {"betas": (0.5, 0.75), "eps": 0.1, "weight_decay": 0.2}),
        (torch.optim.Adam, {"foreach": True}),
        (torch.optim.SGD, {"momentum": 0.5, "dampening": 0.25, "weight_decay": 0.2}),
        (torch.optim.SGD, {"momentum": 0.5, "nesterov": True}),
        (torch.optim.SGD, {}),
    ):
        parameter = torch.nn.Parameter(torch.randn(5))
        optimiser = kind([parameter], lr=0.3, **options)
        for _ in range(2):
            parameter.grad = torch.randn(5)
            yield optimiser.step()


GROUPS = (elementwise, random, arrays, indexing, reductions, products, windows, norms_and_attention, losses)
for group in (*GROUPS, recurrences, optimisers):
    list(group())
