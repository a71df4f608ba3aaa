"""Run every notebook, and store its text outputs for nbval to compare.

Widget views are dropped: without a kernel they show as errors, in JupyterLab and on a git host.
So is HTML, since a picture of a board would be most of the file.
"""

import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
DROPPED = ("application/vnd.jupyter.widget-view+json", "text/html")
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(
            notebook,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": folder}},
        ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if "outputs" in cell:  # What is displayed on the way is a progress bar.
            cell.outputs = [out for out in cell.outputs if out.output_type != "display_data"]
        for output in cell.get("outputs", ()):
            for kind in DROPPED:
                output.get("data", {}).pop(kind, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in [*map(Path, sys.argv[1:])] or sorted(NOTEBOOKS.rglob("*.ipynb")):
        if ".ipynb_checkpoints" not in path.parts:
            refresh(path)
            print(f"Refreshed {path.name}")
