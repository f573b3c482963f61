# The kernel in another module takes a row stride for its output, and the launch does not pass one.
# Ran on triton 3.6.0.
# With the fault: TypeError: dynamic_func() missing 1 required positional argument: 'n_cols'

import torch
import triton

from kernels import swiglu_fwd

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
def swiglu(gate, up):
    gate, up = gate.contiguous(), up.contiguous()
    n_rows, n_cols = gate.shape
    out = torch.empty_like(gate)
    swiglu_fwd[(n_rows,)](  # error: triton-launch-args
        gate,
        up,
        out,
        gate.stride(0),
        n_cols,
        BLOCK=triton.next_power_of_2(n_cols),
        num_warps=4,
    )
    return out


if __name__ == "__main__":
    gate, up = torch.randn(2, 6, 50, device=DEVICE)
    torch.testing.assert_close(swiglu(gate, up), torch.nn.functional.silu(gate) * up)


# --- repaired
def swiglu(gate, up):
    gate, up = gate.contiguous(), up.contiguous()
    n_rows, n_cols = gate.shape
    out = torch.empty_like(gate)
    swiglu_fwd[(n_rows,)](
        gate,
        up,
        out,
        gate.stride(0),
        out.stride(0),
        n_cols,
        BLOCK=triton.next_power_of_2(n_cols),
        num_warps=4,
    )
    return out


if __name__ == "__main__":
    gate, up = torch.randn(2, 6, 50, device=DEVICE)
    torch.testing.assert_close(swiglu(gate, up), torch.nn.functional.silu(gate) * up)
