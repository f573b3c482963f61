# Types and shapes change only in constexpr branches, in `tl.static_range`, or for a moment inside
# a loop body.
# Ran on triton 3.6.0.

# --- valid
import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@triton.jit
def pool_kernel(x_ptr, out_ptr, rounds, TAPS: tl.constexpr, WIDTH: tl.constexpr, REDUCE: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, WIDTH)
    acc = 0
    for tap in tl.static_range(TAPS):
        acc += tl.load(x_ptr + (row * TAPS + tap) * WIDTH + cols)
    for _ in range(rounds):
        acc = acc.to(tl.float32) * 0.5
        acc = acc.to(tl.float16)
    if REDUCE:
        acc = tl.sum(acc.to(tl.float32), axis=0)
        dst = out_ptr + row
    else:
        dst = out_ptr + row * WIDTH + cols
    tl.store(dst, acc)


def pool(x, reduce):
    rows, taps, width = x.shape
    out = torch.empty((rows,) if reduce else (rows, width), device=x.device)
    pool_kernel[(rows,)](x.to(torch.float16), out, 2, TAPS=taps, WIDTH=width, REDUCE=reduce)
    return out


if __name__ == "__main__":
    x = torch.rand(4, 3, 32, device=DEVICE)
    torch.testing.assert_close(pool(x, False), x.sum(1) / 4, atol=1e-2, rtol=1e-2)
    torch.testing.assert_close(pool(x, True), x.sum((1, 2)) / 4, atol=1e-2, rtol=1e-2)
