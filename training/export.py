"""Assembles a model folder: 8-bit graphs, the weights that training can go on from, and the manifest."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from training.folder import FILE_NAMES, MANIFEST_FILE, UNCALIBRATED, read_parts, read_role, write_folder
from training.fused.pixels import can_fuse, pixels_graph
from training.inputs import SCHEMA, WIDTHS
from training.onnx_graph import traced_graph
from training.weights import WEIGHTS_FILE, load_weights


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the --out folder of training, or a model folder, for the pixels graph")
    parser.add_argument(
        "--model", type=Path, default=Path("public/models"), help="gives the other parts; it prepared the steps"
    )
    parser.add_argument("--reader", type=Path, help="a folder with reader.onnx, glyphs.onnx and glyphs.json")
    parser.add_argument("--text", type=Path, help="a folder with text.onnx, tokenizer.json and tokens.bin")
    parser.add_argument("--judge", type=Path, help="a folder with judge.onnx and calibration.json")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args(arguments)

    critic, parts = load_weights(args.run), read_parts(args.model)
    architecture = critic.architecture
    if architecture.input != 1 and architecture.widths != WIDTHS:
        sys.exit(f"{args.run} was trained on other columns than those of training/schema.json.")
    if args.reader:
        parts.roles |= {role: read_role(args.reader, FILE_NAMES[role]) for role in ("reader", "glyphs")}
    if args.text:
        text = read_role(args.text, FILE_NAMES["text"])
        if text != parts.roles.get("text") and "icons" in parts.roles:
            del parts.roles["icons"]
            print("The icon network reads another text encoder, and is left out. Run: npm run train-icons")
        parts.roles["text"] = text
    if args.judge:
        parts.roles["judge"] = read_role(args.judge, FILE_NAMES["judge"])
        parts.live_calibration = json.loads((args.judge / "calibration.json").read_text())
    elif "judge" in parts.roles and parts.schema != SCHEMA["hash"]:
        sys.exit(f"The judge of {args.model} reads another schema. Train a new one, and name it with --judge.")

    if (args.run / MANIFEST_FILE).exists():
        own = read_parts(args.run)
        parts.roles["pixels"], parts.calibration = own.roles["pixels"], own.calibration
        if architecture.input == 1:
            parts.roles["reader"] = own.roles["reader"]
    elif architecture.input == 1 and "glyphs" in parts.roles:
        sys.exit("These weights need the reader that prepared their steps. Name their first folder with --model.")
    else:
        write = pixels_graph if can_fuse(architecture) else traced_graph
        parts.roles["pixels"], parts.calibration = {"graph": write(critic)}, UNCALIBRATED
    write_folder(args.out, parts, architecture.input, others={WEIGHTS_FILE: (args.run / WEIGHTS_FILE).read_bytes()})
    print(f"Wrote {args.out}")


if __name__ == "__main__":
    main()
