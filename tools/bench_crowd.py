"""Runs `bench crowd`, and then RVO2 on the very same crowd. Needs `pip install pyrvo`.

python3 tools/bench_crowd.py target/release/copresence --agents 1000
"""

import argparse
import csv
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyrvo
from numpy.typing import NDArray
from scipy.spatial import KDTree

Array = NDArray[np.float64]

TICK_HZ = 90
# As in src/bench/crowd.rs.
JUDGED_HZ, SLIGHT_M = 10, 0.01
# As our walkers have them, in src/sim.
PASSED_M, FASTEST_MPS, WALL_HORIZON_S = 0.5, 1.5, 0.5


class Figures(NamedTuple):
    step_ms: float
    overlaps: float
    deepest_cm: float
    progress_pct: float


def ours(program: str, agents: int, seconds: int, seed: int) -> tuple[Figures, dict[str, Any]]:
    """Our figures on one thread, and the crowd that they are of."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "crowd.json")
        command = [program, "bench", "crowd", "--csv", "--threads=1", f"--export={path}"]
        command += [f"--agents={agents}", f"--seconds={seconds}", f"--seed={seed}"]
        output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        values = {row["metric"]: float(row["value"]) for row in csv.DictReader(output.splitlines())}
        figures = Figures(values["tick_ms"], values["overlaps"], values["deepest_cm"], values["progress_pct"])
        return figures, json.loads(path.read_text())


def simulator(crowd: dict[str, Any], step_hz: int) -> pyrvo.RVOSimulator:
    walking = crowd["walking"]
    sight = (walking["neighbour_range_m"], walking["neighbours"], walking["horizon_s"], WALL_HORIZON_S)
    world = pyrvo.RVOSimulator(1 / step_hz, *sight, walking["radius_m"], FASTEST_MPS)
    for person in crowd["people"]:
        world.add_agent(tuple(person["position"]))
    # The user is one more agent, who cannot move.
    world.add_agent(tuple(crowd["user"]), *sight, walking["user_radius_m"], 0.0)
    for corners in crowd["walls"]:
        world.add_obstacle([tuple(corner) for corner in corners])
    world.process_obstacles()
    return world


def overlaps_m(positions: Array, gap_m: float) -> Array:
    one, other = KDTree(positions).query_pairs(gap_m, output_type="ndarray").T
    return gap_m - np.linalg.norm(positions[one] - positions[other], axis=1)


def rvo2(crowd: dict[str, Any], step_hz: int, seconds: int) -> Figures:
    """Only `do_step` is timed. Steering to the goals, which our tick includes, is left out."""
    world, everyone = simulator(crowd, step_hz), np.arange(len(crowd["people"]))
    positions, goals, speeds_mps = (
        np.array([person[key] for person in crowd["people"]]) for key in ("position", "goals", "speed_mps")
    )
    legs, spent_s = np.zeros_like(everyone), 0.0
    depths_m, progress = [], []
    for step in range(1, seconds * step_hz + 1):
        legs ^= np.linalg.norm(goals[everyone, legs] - positions, axis=1) <= PASSED_M
        ways = goals[everyone, legs] - positions
        ways /= np.linalg.norm(ways, axis=1, keepdims=True)
        for index, velocity in enumerate((ways * speeds_mps[:, None]).tolist()):
            world.set_agent_pref_velocity(index, tuple(velocity))
        began_s = time.perf_counter()
        world.do_step()
        spent_s += time.perf_counter() - began_s
        before = positions
        positions = np.array([world.get_agent_position(index).to_tuple() for index in range(len(everyone))])
        if step % (step_hz // JUDGED_HZ) == 0:
            depths_m.append(overlaps_m(positions, 2 * crowd["walking"]["radius_m"]))
            progress.append(np.mean(np.sum((positions - before) * ways, axis=1) * step_hz / speeds_mps))
    return Figures(
        step_ms=1000 * spent_s / (seconds * step_hz),
        overlaps=float(np.mean([np.sum(depths > SLIGHT_M) for depths in depths_m])),
        deepest_cm=100 * max(depths.max(initial=0) for depths in depths_m),
        progress_pct=100 * float(np.mean(progress)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", help="the copresence to measure")
    parser.add_argument("--agents", type=int, nargs="+", default=[100, 1000, 10_000])
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("agents,simulator,step_hz,step_ms,overlaps,deepest_cm,progress_pct")
    for agents in options.agents:
        figures, crowd = ours(options.program, agents, options.seconds, options.seed)
        # Our walkers choose their velocities at 30 Hz, so RVO2 gets that rate too.
        theirs = [("rvo2", step_hz, rvo2(crowd, step_hz, options.seconds)) for step_hz in (TICK_HZ, 30)]
        for name, step_hz, row in [("copresence", TICK_HZ, figures), *theirs]:
            print(agents, name, step_hz, *(f"{figure:.3f}" for figure in row), sep=",", flush=True)


if __name__ == "__main__":
    main()
