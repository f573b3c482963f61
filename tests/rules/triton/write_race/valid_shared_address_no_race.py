# Stores that ignore a grid axis are guarded by that axis, or write the same value from every
# program.
# Ran on triton 3.6.0.

# --- valid
import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@triton.jit
def gated_copy_kernel(x_ptr, g_ptr, y_ptr, gate_ptr, head_ptr, D, BD: tl.constexpr):
    i_t, i_d = tl.program_id(0), tl.program_id(1)
    o_d = i_d * BD + tl.arange(0, BD)
    gate = tl.sigmoid(tl.load(g_ptr + i_t))
    y = tl.load(x_ptr + i_t * D + o_d, mask=o_d < D, other=0.0) * gate
    tl.store(y_ptr + i_t * D + o_d, y, mask=o_d < D)
    tl.store(gate_ptr + i_t, gate)
    if i_d == 0:
        tl.store(head_ptr + i_t, tl.sum(y, axis=0))


def gated_copy(x, g):
    T, D = x.shape
    y, gate, head = torch.empty_like(x), torch.empty_like(g), torch.empty_like(g)
    gated_copy_kernel[(T, triton.cdiv(D, 16))](x, g, y, gate, head, D, BD=16)
    return y, gate, head


if __name__ == "__main__":
    x, g = torch.randn(5, 40, device=DEVICE), torch.randn(5, device=DEVICE)
    y = x * g.sigmoid()[:, None]
    torch.testing.assert_close(gated_copy(x, g), (y, g.sigmoid(), y[:, :16].sum(1)))
