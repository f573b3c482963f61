"""Random Pallas kernels, each with a launch. The trial runs only trace them."""

import ast

import jax
from generate import Edit, Generator, Step, Unsafe, indented

HEADER = """\
import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.experimental import pallas as pl
"""
OUTPUT = "{shape} {dtype}"

STEPS = (
    Step("{v} = {ref}[...]", 3),
    Step("{v} = {ref}[...].astype({dtype})", 2),
    Step("{v} = {ref}[{index}]", 2),
    Step("{v} = {ref}[pl.ds(0, {n})]", safe="{n} <= {ref}.shape[0]"),
    Step("{v} = {ref}[:, pl.ds(1, {n})]", safe="{ref}.ndim < 2 or {n} < {ref}.shape[1]"),
    Step("{v} = {ref}[{ref}.shape[0] // 2]"),
    Step("{v} = {ref}[pl.ds(pl.program_id(0) // 2, 1)]", safe="{ref}.shape[0] > 1"),
    Step("{v} = pl.program_id({k})", needs="{k} >= 0"),
    Step("{v} = {a} {operator} {x}", 7),
    Step("{v} = {s} {operator} {a}", 2),
    Step("{v} = {a} * {s} + {b}", 2),
    Step("{v} = {a} {comparison} {x}", 2),
    Step("{v} = ({a} > {s}) & ({b} < {x})"),
    Step("{v} = jnp.{unary}({a})", 3),
    Step("{v} = jnp.{binary}({a}, {x})", 2),
    Step("{v} = jnp.where({a} {comparison} {s}, {b}, {x})", 2),
    Step("{v} = jnp.where(jnp.sum({a}) > 0, {b}, {x})"),
    Step("{v} = jnp.clip({a}, 0, {s})"),
    Step("{v} = jnp.{reduction}({a})"),
    Step("{v} = jnp.{reduction}({a}, axis={axis}{keep})", 3),
    Step("{v} = {a}.{reduction}(axis={axis}{keep})", 2),
    Step("{v} = {a} - jnp.max({a}, axis={axis}, keepdims=True)"),
    Step("{v} = jnp.cumsum({a}, axis={axis})"),
    Step("{v} = jax.nn.{activation}({a})"),
    Step("{v} = {a}[{index}]", 4),
    Step("{v} = {a}[: {a}.shape[0] // 2]", 0.7),
    Step("rows, columns = {a}.shape\n{v} = {a}.reshape(columns, rows)", 0.5),
    Step("{v} = {a}.reshape({regrouped})", 2),
    Step("{v} = jnp.reshape({a}, ({regrouped}))"),
    Step("{v} = {a}.T", 1.5),
    Step("{v} = jnp.transpose({a}, {order})"),
    Step("{v} = jnp.swapaxes({a}, {axis}, {axis2})", 0.5),
    Step("{v} = jnp.expand_dims({a}, {axis})"),
    Step("{v} = jnp.squeeze({a}, axis={axis})"),
    Step("{v} = jnp.broadcast_to({a}, {shape})"),
    Step("{v} = jnp.{join}([{a}, {b}], axis={axis})", 2),
    Step("{v} = jnp.tile({a}, (1, 2))", 0.4),
    Step("{v} = {a} @ {b}", 1.5),
    Step("{v} = jnp.{product}({a}, {b}.T)", 1.5),
    Step("{v} = jnp.dot({a}, {b}, preferred_element_type=jnp.float32)"),
    Step('{v} = jnp.einsum("{subscripts}", {a}, {b})', 1.5),
    Step("{v} = lax.dot_general({a}, {b}, ((({side},), ({side2},)), ((), ())))", 1.5),
    Step("{v} = {a}.astype({dtype})", 2),
    Step("{v} = jnp.{blank}({shape}, dtype={dtype})"),
    Step("{v} = jnp.full({shape}, {s})", 0.7),
    Step("{v} = jnp.arange({n})", 0.7),
    Step("{v} = jnp.{blank}_like({a})"),
    Step("{v} = lax.broadcasted_iota(jnp.int32, {shape}, {side})"),
    Step("{v} = lax.{lax_unary}({a})"),
    Step("{v} = lax.{lax_binary}({a}, {b})"),
    Step("{v} = lax.select({a} > {s}, {b}, {c})", 0.7),
    Step("{v} = lax.convert_element_type({a}, {dtype})", 0.4),
    Step("{v} = lax.fori_loop(0, {n}, lambda i, total: total + {a}, {b})"),
    Step(
        "def add_row(i, total):\n    return total + {ref}[i]\n"
        "{v} = lax.fori_loop(0, {ref}.shape[0], add_row, jnp.zeros({ref}.shape[1:], {dtype}))"
    ),
    Step("{v} = lax.cond(jnp.max({a}) > 1, lambda: {b}, lambda: {c})", 0.7),
)

ENDINGS = (
    Step("o_ref[...] = {last}", 5, declares=OUTPUT),
    Step("o_ref[...] = {last}.astype(o_ref.dtype)", 3, declares=OUTPUT),
    Step("o_ref[:] = {last} + {x}", declares=OUTPUT),
    Step("o_ref[...] = jnp.zeros_like(o_ref)\no_ref[...] += {last}", declares=OUTPUT),
    Step(
        "o_ref[...] = jnp.zeros(o_ref.shape, o_ref.dtype)\n"
        "@pl.when({test})\ndef _():\n    o_ref[...] = {last}",
        3,
        declares=OUTPUT,
    ),
)

EDITS = (
    Edit("missing [...]", r"([xyz]_ref)\[\.\.\.\]", r"\1", 3),
    Edit("Python if", r"@pl\.when\((.*)\)\ndef _\(\):", r"if \1:", 4),
    Edit("Python if", r"jnp\.where\((jnp\.sum\(.*\) > 0), (\S+), (.*)\)", r"\2 if \1 else \3", 4),
    Edit("/ for //", r" // 2", " / 2", 3),
    Edit("slice for pl.ds", r"pl\.ds\((pl\.program_id\(0\) // 2), 1\)", r"\1 : \1 + 1", 3),
    Edit("np for jnp", r"jnp(\.\w+\()", r"np\1", 0.7),
    Edit("builtin for jnp", r"jnp\.(max|min)imum\(", r"\1("),
    Edit("and for &", r" & ", " and ", 2),
    Edit("keyword", r", keepdims=True", "", 2),
    Edit("keyword", r"axis=", "dim=", 0.3),
    Edit("missing astype", r"\.astype\([\w.]+\)", "", 1.5),
    Edit("missing transpose", r"\.T\b", ""),
    Edit("missing parentheses", r"\(\((\w+, \w+)\)", r"(\1", 0.5),
    Edit("* for @", r" @ ", " * "),
    Edit("scalar store", r"jnp\.zeros_like\(o_ref\)", "0.0", 2),
)

WORDS = {
    "operator": ("+", "+", "-", "-", "*", "*", "/", "/", "//", "%", "**"),
    "comparison": ("<", ">", ">=", "==", "!="),
    "unary": ("sqrt", "exp", "abs", "tanh", "floor", "log", "square", "negative", "isnan"),
    "binary": ("maximum", "maximum", "minimum", "add", "multiply", "power", "logical_and"),
    "reduction": ("sum", "sum", "mean", "max", "min", "var", "prod", "argmax", "any"),
    "keep": ("", ", keepdims=True"),
    "activation": ("relu", "sigmoid", "softmax", "gelu", "silu"),
    "join": ("concatenate", "concatenate", "stack"),
    "product": ("dot", "matmul"),
    "subscripts": ("ij,jk->ik", "ij,kj->ik", "ij,ij->i", "ij,j->i", "i,j->ij", "bij,bkj->bik"),
    "side": ("0", "1"),
    "blank": ("zeros", "ones"),
    "lax_unary": ("exp", "rsqrt", "neg", "abs", "logistic"),
    "lax_binary": ("add", "mul", "max", "div"),
    "test": ("pl.program_id(0) == 0", "jnp.sum(x_ref[...]) > 0", "jnp.max(y_ref[...]) < 4"),
}


class PallasGenerator(Generator):
    steps, endings, edits, words = STEPS, ENDINGS, EDITS, WORDS
    dtypes = ("float32", "float32", "float32", "bfloat16", "bfloat16", "int32", "float16", "bool_")
    literals = ("2", "3", "0.5", "2.0", "np.float32(1.5)", "jnp.float32(2)", "jnp.int32(2)")
    module = "jnp"

    def __init__(self, seed):
        super().__init__(seed)
        self.grid = self.random.choice([0, 0, 2, 3])
        usual = self.random.choice(self.dtypes[:6])
        self.inputs = [
            (shape, self.random.choice([usual] * 10 + [*self.dtypes]), self.random.choice("tsw"))
            for shape in self.input_shapes(self.random.randint(2, 3))
        ]
        self.names = "xyz"[: len(self.inputs)]
        self.output_style = self.random.choice("tts")

    def blocked(self, block, style):
        """The array's shape and its spec, for a block that is tiled, squeezed or whole."""
        if not self.grid or style == "w":
            return block, f"pl.BlockSpec({block}, lambda i: {(0,) * len(block)})"
        if style == "t" and block:
            shape = (block[0] * self.grid, *block[1:])
        else:
            shape, block = (self.grid, *block), (None, *block)
        index = f"(i{', 0' * (len(block) - 1) or ','})"
        return shape, f"pl.BlockSpec({block}, lambda i: {index})"

    def launch(self, statements):
        """The text of the `pallas_call`, and the shape and dtype of each operand."""
        holes = statements[-1].holes if statements and statements[-1].step.declares else {}
        shape, spec = self.blocked(ast.literal_eval(holes.get("shape", "(1,)")), self.output_style)
        dtype = holes.get("dtype", "jnp.float32")
        operands = [(*self.blocked(block, style), kind) for block, kind, style in self.inputs]
        lines = ["kernel,", f"out_shape=jax.ShapeDtypeStruct({shape}, {dtype}),"]
        if self.grid:
            specs = indented(f"{spec}," for _, spec, _ in operands)
            lines += [f"grid=({self.grid},),", f"in_specs=[\n{specs}\n],", f"out_specs={spec},"]
        call = f"pl.pallas_call(\n{indented([*lines, 'interpret=True,'])}\n)"
        return call, [(shape, kind) for shape, _, kind in operands]

    def kernel(self, lines):
        refs = "".join(f"{name}_ref, " for name in self.names)
        return f"{HEADER}\n\ndef kernel({refs}o_ref):\n{indented(lines)}\n\n\n"

    def trial(self, statements):
        scope = {}

        def look(values):
            for name in (f"{name}_ref" for name in self.names):
                scope[name] = scope[f"{name}[...]"] = (values[name].shape, values[name].dtype.name)
            for name in sorted(name for name in values if name.startswith("v")):
                scope[name] = (values[name].shape, values[name].dtype.name)

        kernel = self.kernel([*(one.guarded_text for one in statements), "look(locals())"])
        call, operands = self.launch(statements)
        names = {"look": look, "Unsafe": Unsafe}
        exec(f"{kernel}call = {call}", names)
        arrays = [jax.ShapeDtypeStruct(shape, getattr(jax.numpy, kind)) for shape, kind in operands]
        jax.eval_shape(names["call"], *arrays)
        return scope

    def source(self, statements):
        call, operands = self.launch(statements)
        arrays = "".join(
            f"{name} = jnp.ones({shape}, jnp.{kind})\n"
            for name, (shape, kind) in zip(self.names, operands, strict=True)
        )
        kernel = self.kernel(statement.text for statement in statements)
        return f"{kernel}{arrays}result = {call}({', '.join(self.names)})\n"
