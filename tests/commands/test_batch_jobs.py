import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

from grounding import Grounder

HERE = Path(__file__).parent
TRAIN = [sys.executable, "-m", "grounding.train", "device=cpu"]
TORCHRUN = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
FAULTY = "+logger._target_=faults.Fault"
PATIENCE = 240  # seconds after which a process counts as hung


def start(words, **environment):
    path = os.pathsep.join([str(HERE), os.environ["PYTHONPATH"]])
    variables = os.environ | {"PYTHONPATH": path} | {k: str(v) for k, v in environment.items()}
    return subprocess.Popen(words, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def finish(process):
    try:
        output = process.communicate(timeout=PATIENCE)[0].decode()
    finally:
        process.kill()
    return process.returncode, output


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def two_ranks(*words):
    meeting = ["--master-addr=127.0.0.1", f"--master-port={free_port()}"]
    status, output = finish(start([*TORCHRUN, *meeting, *TRAIN[1:], *words]))
    assert status == 0, output
    assert "2 ranks" in output and output.count("Saved the run") == 1


def weights(run):
    return load_file(f"{run}/weights.safetensors")


def test_two_ranks_equal_one_process_for_em(cli, few_games):
    two_ranks("+exp=semi_hmm_pr", few_games, "out=two")
    assert cli("train", "+exp=semi_hmm_pr", few_games, "device=cpu", "out=one")[0] == 0
    one, two = ([epoch["objective"] for epoch in Grounder.load(r).history] for r in ("one", "two"))
    assert two == pytest.approx(one, rel=1e-4)
    torch.testing.assert_close(weights("two"), weights("one"), rtol=1e-2, atol=1e-2)


def test_two_ranks_train_as_good_a_contextual_model(cli, grounder, league_valid):
    def f1(model):
        found, true = (
            {
                (result["id"], at, span["tag"], span["row"])
                for result in results
                for span in result["spans"]
                for at in range(span["start"], span["end"])
            }
            for results in (model.align(league_valid.corpus), league_valid.truth)
        )
        return 2 * len(found & true) / (len(found) + len(true))

    two_ranks("out=two")
    assert f1(Grounder.load("two")) == pytest.approx(f1(grounder), abs=0.01)


def test_a_dead_rank_ends_the_job_with_a_message(cli, few_games):
    # Without torchrun, which would itself stop the survivor on the same machine.
    group = {"WORLD_SIZE": 2, "MASTER_ADDR": "127.0.0.1", "MASTER_PORT": free_port()}
    words = [*TRAIN, few_games, FAULTY, "out=run"]
    ranks = [start(words, RANK=rank, FAULT=int(signal.SIGKILL), **group) for rank in (0, 1)]
    (dead, _), (status, output) = map(finish, ranks)
    assert dead == -signal.SIGKILL
    assert status == 1 and "lost contact" in output and "Traceback" not in output


@pytest.mark.parametrize(
    ("experiment", "fault"), [("contextual", signal.SIGKILL), ("semi_hmm_pr", signal.SIGTERM)]
)
def test_the_same_command_resumes_to_the_same_result(experiment, fault, cli, few_games):
    words = ["device=cpu", f"+exp={experiment}", few_games]
    status, output = finish(start([*TRAIN, *words, FAULTY], FAULT=int(fault)))
    assert status != 0 and "Traceback" not in output
    status, _, messages = cli("train", *words)
    assert status == 0 and "Resuming after epoch 2" in messages
    assert cli("train", *words, "out=whole")[0] == 0
    [resumed] = Path("runs").iterdir()
    torch.testing.assert_close(weights(resumed), weights("whole"), rtol=0, atol=0)


def test_each_job_of_a_sweep_has_its_own_run(cli, few_games, tmp_path):
    words = "train", "--multirun", few_games, "seed=3,4", "model.epochs=1", "out=my sweep (1)"
    assert cli(*words)[0] == 0
    assert [Grounder.load(f"my sweep (1)/{job}").seed for job in (0, 1)] == [3, 4]
    assert [path.name for path in tmp_path.iterdir()] == ["my sweep (1)"]
    status, _, messages = cli(*words)
    assert status == 0 and messages.count("finished already") == 2
    assert cli("align", "-m", "run=my sweep (1)/0,my sweep (1)/1", few_games, "out=a.csv")[0] == 0
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == ["a-0.csv", "a-1.csv"]


def test_a_mistake_in_a_sweep_has_no_traceback(cli):
    status, _, messages = cli("train", "-m", "seed=0,1", "data.path=absent.csv")
    assert status == 1 and "absent.csv does not exist" in messages and "Traceback" not in messages


def test_the_slurm_sweep_runs_through_the_local_launcher(cli, few_games):
    script = HERE.parents[1] / "experiments/slurm/sweep.sh"
    local = {"PYTHON": sys.executable, "LAUNCHER": "submitit_local", "SEEDS": 5}
    status, output = finish(start([script, few_games], **local))
    assert status == 0, output
    runs = [Grounder.load(f"runs/seeds/{job}") for job in (0, 1)]
    assert [run.seed for run in runs] == [5, 5] and runs[0].spec != runs[1].spec
    status, output, _ = cli("train", "hydra/launcher=slurm", "--cfg", "hydra")
    assert status == 0 and "SlurmLauncher" in output and "gpus_per_node: 1" in output
