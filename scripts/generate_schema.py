"""Write kernlint.schema.json, which describes .kernlint.yaml to editors, with its rule names."""

import json

from generate_docs import ROOT, explain

FILE = ROOT / "kernlint.schema.json"
Schema = dict[str, object]
TEXT: Schema = {"type": "string"}
RULE: Schema = {"$ref": "#/definitions/rule"}


def some(description: str, item: Schema) -> Schema:
    return {"description": description, "anyOf": [{"type": "array", "items": item}, item]}


def table(description: str, value: Schema, key: Schema = TEXT) -> Schema:
    kind = {"type": "object", "propertyNames": key, "additionalProperties": value}
    return {"description": description, **kind}


def record(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def schema() -> Schema:
    rules = [line.split()[0] for line in explain().splitlines()]
    frameworks = sorted({rule.split("-")[0] for rule in rules})
    levels: Schema = {"enum": ["off", "note", "warning", "error", False]}
    packages: Schema = {
        "enum": ["jax", "numba", "numba-cuda", "numba-scipy", "rocket-fft", "triton"]
    }
    targets: Schema = {"enum": ["host", "device", "cuda", "hip", "sycl"]}
    argument: Schema = {"type": ["string", "number", "boolean", "null"]}
    selection = {
        "select": some("Use only these rules or frameworks.", RULE),
        "extend-select": some("Use these too.", RULE),
        "ignore": some("Do not use these.", RULE),
        "rules": table("The severity of a rule or of a framework's rules.", levels, RULE),
    }
    forks = ["ascend", "cambricon", "flagtree", "kunlunxin", "metax", "musa", "tlx", "xpu"]
    architecture = {**TEXT, "pattern": "^(sm_[0-9]{2,3}[af]?|gfx[0-9a-f]{3,4}|tpu-v[0-9][a-z]?)$"}
    target: Schema = {"anyOf": [{"enum": ["gpu", "tpu", *forks]}, architecture]}
    selection["targets"] = some("The devices, or the fork of Triton, that the code is for.", target)
    override = record({"files": some("Patterns, as in .gitignore.", TEXT), **selection})
    python = {
        "paths": some("Folders in which imports are looked for first.", TEXT),
        "aliases": table("Your own names, and the framework's that they stand for.", TEXT),
    }
    cpp = {
        "compile-commands": {"description": "compile_commands.json, or its folder.", **TEXT},
        "flags": some("Compiler flags for every file.", TEXT),
        "aliases": table("Your own functions, and the framework's that they stand for.", TEXT),
    }
    size: Schema = {"type": "integer", "minimum": 0}
    ends: Schema = {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}
    data = record({"shape": some("Its extents.", size), "range": ends, "dtype": TEXT})
    verification = {
        "sizes": some("What the sizes that nothing fixes are, in turn.", size),
        "inputs": table(
            "By parameter: a number, a .npy file, or how to generate it.",
            {"anyOf": [{"type": ["number", "boolean", "string"]}, data]},
        ),
        "arguments": some("For the program's main.", {"type": ["string", "number"]}),
    }
    keys = {
        **selection,
        "exclude": some("Paths to leave out, as in .gitignore.", TEXT),
        "baseline": {"description": "A baseline file, whose findings are hidden.", **TEXT},
        "overrides": some(
            "Other rules or targets for some files.", {**override, "required": ["files"]}
        ),
        "versions": table("The versions that the project runs with.", TEXT, packages),
        "python": record(python),
        "cpp": record(cpp),
        "kokkos": record({"targets": some("[host] if it is never built for a GPU.", targets)}),
        "entry-points": table(
            "Arguments for functions that nothing in the project calls.",
            table('A type such as "float32[n, 128]", or a constant.', argument),
        ),
        "verify": table("Inputs for `kernlint verify`, by kernel.", record(verification)),
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": ".kernlint.yaml",
        **record(keys),
        "definitions": {"rule": {"enum": ["ALL", "hazards", "performance", *frameworks, *rules]}},
    }


if __name__ == "__main__":
    FILE.write_text(json.dumps(schema(), indent=2) + "\n", encoding="utf-8")
