"""Commands that work on somebody's repo."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import signature
from typing import TYPE_CHECKING, Annotated, Any

import typer

from builder.cli import repo_options as flags
from builder.cli.options import EngineName, Json, MatrixPath
from builder.cli.output import print_json, say
from builder.errors import InputError

if TYPE_CHECKING:
    from builder.progress import Progress


def inspect(
    repo: flags.Repo,
    command: flags.Command = None,
    ref: flags.Ref = None,
    workdir: flags.Workdir = None,
    tensorflow: flags.Tensorflow = None,
    python: flags.Python = None,
    date: flags.Date = None,
    pip: flags.Pip = None,
    apt: flags.Apt = None,
    without: flags.Without = None,
    kernels: flags.Kernels = None,
    flavor: flags.Flavor = None,
    save: flags.Save = False,
    cpu: flags.Cpu = False,
    gpu: flags.OtherGpu = None,
    offline: Annotated[bool, typer.Option("--offline", help="Do not check the pins against the index.")] = False,
    file: MatrixPath = None,
    as_json: Json = False,
    devel: flags.Devel = None,
    engine_name: EngineName = None,
) -> None:
    """Choose a repo's TensorFlow, Python and packages, and show the evidence. None of its code is run."""
    from builder.cli import repo_views
    from builder.gpu.first_use import with_failures
    from builder.repo.choose.inspect import Inspection, inspect_repo
    from builder.repo.choose.options import Options, Overrides
    from builder.repo.run import fixes
    from builder.repo.source.checkout import find_repo, matrix_for, parse_workdir
    from builder.repo.source.tree import find_files

    if save and offline:
        raise InputError("--save needs the index that --offline leaves out.", "Give one of them.")
    overrides = flags.overrides_of(tensorflow, python, date, pip, apt, without, flavor, devel, kernels)
    root = find_repo(repo, ref, say)
    file = matrix_for(root, file, say)
    devices = with_failures(flags.devices_of(cpu=cpu, gpu=gpu))
    if (fixed := fixes.beneath(overrides, fixes.recall(root))) != Overrides():
        say(fixes.recalled_note(fixed))
    options = Options(fixes.combined(overrides, fixed), tuple(command or ()), parse_workdir(root, workdir), devices)
    inspection = Inspection(find_files(root), options)
    plan = inspect_repo(inspection, file, offline=offline)
    if save:
        from builder.engine.choose import choose_engine
        from builder.repo.image.build import lock_repo

        with _showing() as progress:
            lock_repo(choose_engine(name=engine_name), inspection, file, progress, save=True)
    if as_json:
        print_json(repo_views.plan_json(plan))
    else:
        repo_views.print_plan(plan)


def run(
    context: typer.Context,
    repo: flags.Repo,
    command: flags.Command = None,
    ref: flags.Ref = None,
    workdir: flags.Workdir = None,
    tensorflow: flags.Tensorflow = None,
    python: flags.Python = None,
    date: flags.Date = None,
    pip: flags.Pip = None,
    apt: flags.Apt = None,
    without: flags.Without = None,
    kernels: flags.Kernels = None,
    flavor: flags.Flavor = None,
    save: flags.Save = False,
    cpu: flags.Cpu = False,
    gpus: flags.SomeGpus = None,
    require_gpu: flags.AnyGpu = False,
    simulate: flags.Simulate = None,
    no_gpu_check: flags.NoGpuCheck = False,
    recheck_gpu: flags.RecheckGpu = False,
    volumes: flags.Volumes = None,
    env: flags.Env = None,
    ports: flags.Ports = None,
    network: flags.Network = None,
    scratch: flags.Scratch = False,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="For notebook. Default: 8888, or the next free.")
    ] = None,
    file: MatrixPath = None,
    ignore_unknown_imports: flags.IgnoreUnknown = False,
    fix: flags.Fix = False,
    forget_fixes: flags.ForgetFixes = False,
    tensorboard: flags.Tensorboard = None,
    devel: flags.Devel = None,
    engine_name: EngineName = None,
    prepare: flags.Prepare = False,
    gpu: flags.JobsGpu = None,
) -> None:
    """Serve run, shell and notebook, which differ only in the command."""
    from builder.engine.choose import choose_engine
    from builder.repo.choose.options import Options
    from builder.repo.run import fixes
    from builder.repo.run.command import Run, prepare_repo, run_repo
    from builder.repo.run.container import parse_launch
    from builder.repo.run.outside_code import may_add_modules
    from builder.repo.source.checkout import find_repo, matrix_for

    name = context.info_name
    if name == "run" and not command and not prepare:
        how = f"Name it after --, as in `tfmatrix run {repo} -- python train.py`, or use `tfmatrix shell`."
        raise InputError("There is no command to run.", how)
    if context.args:
        raise InputError(f"{name} takes no command.", "Use `tfmatrix run` for that.")
    if name != "notebook" and port:
        raise InputError("--port is for notebook.", f"Use -p {port}:{port}.")
    overrides = flags.overrides_of(tensorflow, python, date, pip, apt, without, flavor, devel, kernels)
    gpu_check = flags.gpu_check_of(skip=no_gpu_check, again=recheck_gpu)
    if gpu and not prepare:
        raise InputError("--gpu names the job's GPU for --prepare.", "To choose among this host's GPUs, use --gpus.")
    if simulate is not None:
        others: dict[str, object] = {"--cpu": cpu, "--gpus": gpus, "--save": save, "--recheck-gpu": recheck_gpu}
        others["--prepare"] = prepare
        others["--fix"] = fix  # A failure there may come from the meaningless numbers.
        devices = flags.simulated_devices(simulate, others=others)
    else:
        devices = flags.devices_of(cpu=cpu, gpus=gpus, gpu=gpu, required=require_gpu)
    if prepare:
        flags.require_named_device(devices, cpu=cpu)
    root = find_repo(repo, ref, say)
    file = matrix_for(root, file, say)
    engine = choose_engine(name=engine_name)
    if engine.shares_network and not network:
        if ports:
            how = "Leave out -p, and make the program listen on 127.0.0.1, since other users share this host."
            raise InputError(f"Under {engine.name}, a port that the program opens is the host's own.", how)
        network = "host"
    launch = parse_launch(root, command or ["bash"], workdir, volumes or (), env or (), ports or (), network)
    options = Options(
        overrides,
        launch.command,
        launch.workdir,
        devices,
        require_gpu,
        name == "notebook",
        simulate is not None,
        gpu_check,
        check_imports=name == "run" and not ignore_unknown_imports and not may_add_modules(launch),
        tensorboard=tensorboard is not None,
    )
    greetings = []
    if options.notebook:
        from builder.repo.run.jupyter import with_jupyter

        launch, address = with_jupyter(launch, port)
        greetings.append(f"Open {address}")
    if tensorboard is not None:
        from builder.repo.run.tensorboard import with_tensorboard

        launch, address = with_tensorboard(launch, tensorboard)
        greetings.append(f"TensorBoard will be at {address} in a few seconds. The program starts then.")
    if forget_fixes:
        fixes.forget(root)
    wanted = Run(root, options, launch, file, save, scratch, "\n".join(greetings), fix, is_interactive=name != "run")
    if prepare:
        say(prepare_repo(engine, wanted, _showing))
        return
    raise typer.Exit(run_repo(engine, wanted, say, _showing))


def run_without(*names: str) -> Callable[..., None]:
    """Return `run` as a command that does not offer these parameters. It keeps their defaults."""

    def command(**arguments: Any) -> None:
        run(**arguments)

    if "command" in names:  # With no command, no import is sure and nothing can be started again.
        names = (*names, "ignore_unknown_imports", "fix")
    whole = signature(run, eval_str=True)
    kept = [each for each in whole.parameters.values() if each.name not in names]
    command.__signature__ = whole.replace(parameters=kept)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in kept}
    return command


@contextmanager
def _showing() -> Iterator["Progress"]:
    from builder.cli.display import showing_progress

    with showing_progress() as progress:
        yield progress
