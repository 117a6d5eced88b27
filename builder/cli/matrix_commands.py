"""Commands that read or write a matrix, and need neither Docker nor a network."""

from pathlib import Path

from builder.cli import views
from builder.cli.options import Json, MatrixPath, Selectors
from builder.cli.output import count, print_json, say


def init(file: MatrixPath = None) -> None:
    """Write a matrix.yaml to start from, and its JSON Schema for editors."""
    from builder.matrix.starter import write_starter

    for path in write_starter(file or Path("matrix.yaml")):
        print(f"Wrote {path}")
    say(f"Next: tfmatrix build {f'-f {file} ' if file else ''}1.15-cu10.0")


def list_images(selectors: Selectors = None, file: MatrixPath = None, as_json: Json = False) -> None:
    """List the images of the matrix."""
    from builder.workspace import Workspace

    specs = Workspace.open(file).select(selectors or [])
    if as_json:
        print_json([views.image_json(spec) for spec in specs])
    else:
        views.print_images(specs)


def check(file: MatrixPath = None, as_json: Json = False) -> None:
    """Check the matrix, and show everything that is wrong with it."""
    from builder.matrix.document import MatrixError
    from builder.workspace import Workspace

    try:
        matrix = Workspace.open(file).matrix
    except MatrixError as error:
        if as_json:
            print_json({"images": 0, "errors": [vars(problem) for problem in error.problems], "warnings": []})
        raise
    for warning in matrix.warnings:
        say(warning)
    if as_json:
        print_json({"images": len(matrix.images), "errors": [], "warnings": matrix.warnings})
    else:
        print(f"No errors in {matrix.name}: {count(len(matrix.images), 'image')}.")


def schema() -> None:
    """Print the JSON Schema of matrix.yaml."""
    from builder.matrix.schema import json_schema

    print_json(json_schema())
