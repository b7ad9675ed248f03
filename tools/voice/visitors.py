"""Has Piper's voices say a table of questions, as simulated visitors for `copresence bench voice`.

    python3 tools/voice/visitors.py tests/fixtures/questions/held-out.csv OUT VOICE.onnx...

Every voice says every row, unless --in-turn is given. It writes the sounds and OUT/recordings.csv.
"""

import argparse
import csv
from pathlib import Path

import numpy as np
import soundfile
from piper import PiperVoice, SynthesisConfig

# As multiples of a voice's own length of a word.
TEMPOS = (0.9, 1.0, 1.15, 1.0, 1.3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("voices", type=Path, nargs="+")
    parser.add_argument("--in-turn", action="store_true")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    with arguments.table.open(encoding="utf-8-sig", newline="") as table:
        rows = list(csv.DictReader(table))
    with (arguments.out / "recordings.csv").open("w", encoding="utf-8", newline="") as index:
        writer = csv.writer(index)
        writer.writerow(["file", "exhibit", "expected", "speaker"])
        for turn, model in enumerate(arguments.voices):
            voice = PiperVoice.load(model)
            for number, row in enumerate(rows):
                if arguments.in_turn and number % len(arguments.voices) != turn:
                    continue
                config = SynthesisConfig(length_scale=TEMPOS[(number + turn) % len(TEMPOS)])
                sound = np.concatenate(
                    [chunk.audio_float_array for chunk in voice.synthesize(row["text"], config)]
                )
                name = f"{model.stem}-{number + 1}.wav"
                soundfile.write(arguments.out / name, 0.5 * sound, voice.config.sample_rate)
                writer.writerow([name, row["exhibit"], row["expected"], model.stem])


if __name__ == "__main__":
    main()
