"""Triton with no GPU. A program runs twice, for the interpreter accepts much that is refused:
with the real compiler behind a stand-in driver, and then interpreted, with its addresses checked.
"""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

TUNING_RUNS = 3


class OnTheHost(torch.overrides.TorchFunctionMode):
    def __torch_function__(self, function: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        return function(*args, **{k: v for k, v in (kwargs or {}).items() if k != "device"})


class Driver:
    def get_current_device(self) -> int:
        return 0

    def get_current_stream(self, _: int) -> int:
        return 0

    def get_current_target(self) -> Any:
        from triton.backends.compiler import GPUTarget

        return GPUTarget("cuda", 80, 32)

    def get_benchmarker(self) -> Callable[..., list[float]]:
        def time(launch: Callable[[], None], **_: Any) -> list[float]:
            for _run in range(TUNING_RUNS):
                launch()
            return [1.0, 1.0, 1.0]

        return time


def compile_only(on_launch: Callable[[], None]) -> None:
    from triton.compiler import CompiledKernel
    from triton.runtime.jit import JITFunction

    original = JITFunction.run

    def run(self: Any, *args: Any, **options: Any) -> Any:
        on_launch()
        try:
            return original(self, *args, **options)
        except AssertionError as error:
            raise RuntimeError(f"Triton asserts: {error}") from error

    JITFunction.run = run
    CompiledKernel.run = CompiledKernel.launch_metadata = lambda *_: None
    torch.testing.assert_close = lambda *_, **__: None


def check_addresses() -> None:
    from triton.runtime.interpreter import GridExecutor, InterpreterBuilder

    storages: list[Any] = []
    copy_arguments = GridExecutor._init_args_hst

    def note_arguments(self: Any, *given: Any) -> Any:
        args, options = copy_arguments(self, *given)
        tensors = filter(torch.is_tensor, [*args, *options.values()])
        storages[:] = [tensor.untyped_storage() for tensor in tensors]
        return args, options

    def checked(access: Any, mask_position: int) -> Any:
        def check(self: Any, *args: Any) -> Any:
            addresses = args[0].data
            is_safe = ~np.broadcast_to(args[mask_position].data, addresses.shape).astype(bool)
            for storage in storages:
                start = storage.data_ptr()
                is_safe = is_safe | ((addresses >= start) & (addresses < start + storage.nbytes()))
            if not is_safe.all():
                raise IndexError("an address is outside the launch's tensors")
            return access(self, *args)

        return check

    GridExecutor._init_args_hst = note_arguments
    InterpreterBuilder.create_masked_load = checked(InterpreterBuilder.create_masked_load, 1)
    InterpreterBuilder.create_masked_store = checked(InterpreterBuilder.create_masked_store, 2)


def install(on_launch: Callable[[], None], interprets: bool) -> None:
    """Call it before Triton is imported."""
    os.environ["TRITON_INTERPRET"] = str(int(interprets))
    os.environ["TRITON_CACHE_DIR"] = os.path.abspath(".triton")
    import triton

    triton.runtime.driver.set_active(Driver())
    OnTheHost().__enter__()
    if interprets:
        check_addresses()
    else:
        compile_only(on_launch)
