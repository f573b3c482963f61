"""A notebook is one program, and its cells are the client's documents."""

import pytest
from editing import PULLING, actions, applied, codes, hover, place_of, replacing, with_hints

IMPORTS = "%pip install numba\nimport numpy as np\nfrom numba import njit"
KERNEL = "@njit\ndef counts(n):\n    '😀'; ones = np.ones(n); return np.zeros(n, dtype=int)"
NOTEBOOK = "analysis.ipynb"


def cell(number):
    return f"vscode-notebook-cell:/analysis.ipynb#{number}"


def cell_text(server, number, text, language="python"):
    server.versions[cell(number)] = 1
    return {"uri": cell(number), "languageId": language, "version": 1, "text": text}


def change_cells(server, **cells):
    notebook = {"uri": server.uri(NOTEBOOK), "version": 2}
    server.notify("notebookDocument/didChange", notebookDocument=notebook, change={"cells": cells})


@pytest.fixture
def notebook(start_server):
    # A client that pulls may still not do so for cells.
    server = start_server(capabilities=PULLING)
    cells = [{"kind": kind, "document": cell(n)} for n, kind in enumerate([2, 1, 2])]
    server.notify(
        "notebookDocument/didOpen",
        notebookDocument={"uri": server.uri(NOTEBOOK), "version": 1, "cells": cells},
        cellTextDocuments=[
            cell_text(server, 0, IMPORTS),
            cell_text(server, 1, "Some (prose", "markdown"),
            cell_text(server, 2, KERNEL),
        ],
    )
    assert server.pushed(cell(0)) == server.pushed(cell(1)) == []
    (one,) = server.pushed(cell(2))
    assert one["range"]["start"] == place_of(KERNEL, "np.zeros")
    return server


def test_a_cell_has_fixes_hover_and_hints(notebook):
    edits = actions(notebook, cell(2))[0]["edit"]["changes"][cell(2)]
    assert applied(KERNEL, edits) == KERNEL.replace("=int", "=np.int64")
    assert "ones: float64[" in hover(notebook, cell(2), KERNEL, "ones =")
    assert "ones«: float64[" in with_hints(notebook, cell(2), KERNEL)
    assert with_hints(notebook, cell(0), IMPORTS) == IMPORTS
    assert actions(notebook, cell(0)) == []


def test_an_edit_of_one_cell_reaches_the_others(notebook):
    changes = [replacing(IMPORTS, "from numba import njit", "njit = print")]
    change_cells(
        notebook, textContent=[{"document": {"uri": cell(0), "version": 2}, "changes": changes}]
    )
    assert notebook.pushed(cell(2)) == []


def test_cells_come_move_and_go(notebook):
    added = {"start": 3, "deleteCount": 0, "cells": [{"kind": 2, "document": cell(3)}]}
    opened = [cell_text(notebook, 3, KERNEL.replace("counts", "again"))]
    change_cells(notebook, structure={"array": added, "didOpen": opened})
    assert codes(notebook.pushed(cell(3))) == ["numba-invalid-dtype"]
    moved = {"start": 2, "deleteCount": 2, "cells": [{"kind": 2, "document": cell(3)}]}
    change_cells(notebook, structure={"array": moved, "didClose": [{"uri": cell(2)}]})
    del notebook.versions[cell(2)]
    assert notebook.pushed(cell(2)) == []
    notebook.notify("notebookDocument/didClose", notebookDocument={"uri": notebook.uri(NOTEBOOK)})
    del notebook.versions[cell(3)]
    assert notebook.pushed(cell(3)) == []


def test_a_client_that_pulls_for_cells_gets_nothing_twice(notebook):
    assert codes(notebook.pulled(cell(2))) == ["numba-invalid-dtype"]
    del notebook.versions[cell(2)]
    assert notebook.pushed(cell(2)) == []
