"""For a Jupyter in a container, which a published port reaches from outside. Its token stays on."""

import os

config = get_config()  # noqa: F821
for server in (config.NotebookApp, config.ServerApp):
    server.ip = "0.0.0.0"
    server.allow_root = True
    server.open_browser = False

# A kernel draws its plots in the notebook, unless it inherits another backend.
if os.environ.get("MPLBACKEND") == "Agg":
    del os.environ["MPLBACKEND"]
