"""Trains the critic in the paper's two phases, or goes on from a model folder. Run it again to resume."""

import argparse
import math
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import torch
from torch import Tensor, distributed

from training.augment import augment
from training.checkpoint import Settings, digest_of, load_checkpoint, save_checkpoint
from training.data import Batch, Step, collate, load_steps, shuffled_batches, widths_of
from training.leaks import report_leaks
from training.losses import phase_one_loss, phase_two_loss
from training.model import Architecture, Critic, Variant
from training.optimizers import optimizers_for
from training.validation import summarise
from training.weights import load_weights, save_weights


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", type=Path, nargs="+", help="prepared steps to train on")
    parser.add_argument("--validation", type=Path, nargs="*", default=[], help="prepared steps to report on")
    parser.add_argument("--out", type=Path, required=True, help="folder for the checkpoint and the weights")
    parser.add_argument("--start-from", type=Path, help="a model folder; skips phase 1")
    parser.add_argument("--pretrain-epochs", type=int, default=1)
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--batch", type=int, default=48, help="steps in each process's batch")
    parser.add_argument("--muon", action="store_true", help="Muon for the hidden matrices, in place of AdamW")
    parser.add_argument("--noise", type=float, default=1, help="scales the noise and dropout on the input numbers")
    parser.add_argument("--seed", type=int, default=0, help="another order and other noise, for runs to average")
    parser.add_argument("--variant", choices=get_args(Variant), default="full", help="an ablation or a baseline")
    parser.add_argument("--every", type=int, default=1, help="train on every nth step only")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--bfloat16", action="store_true", help="faster where the processor has it")
    return parser.parse_args()


def settings_of(args: argparse.Namespace) -> Settings:
    """All but the options that may change when a run is resumed, so that a new option counts by default."""
    free = ("out", "validation", "threads", "bfloat16")
    options = {name.replace("_", "-"): str(value) for name, value in vars(args).items() if name not in free}
    return {**options, "steps": digest_of(*args.steps)}


def new_critic(steps: list[Step], variant: Variant) -> Critic:
    if not steps[0].tensors["line_texts"].is_floating_point():
        sys.exit("These steps were prepared for a model of input 1. Go on from it with --start-from.")
    critic = Critic(Architecture(widths_of(steps[0]), variant=variant))
    critic.fit_standardisation(steps)
    return critic


def average_gradients(critic: Critic) -> None:
    """By hand, because each phase leaves a different part of the model unused."""
    gradients = [parameter.grad for parameter in critic.parameters() if parameter.grad is not None]
    flat = torch.cat([gradient.flatten() for gradient in gradients]) / distributed.get_world_size()
    distributed.all_reduce(flat)
    for gradient, mean in zip(gradients, flat.split([g.numel() for g in gradients]), strict=True):
        gradient.copy_(mean.view(gradient.shape))


class Run:
    def __init__(self, critic: Critic, args: argparse.Namespace, device: torch.device) -> None:
        self.critic, self.args, self.device = critic.to(device), args, device
        self.rank, self.processes = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
        self.optimizers = optimizers_for(critic, args.muon)
        for layer in critic.standardise.values():
            layer.noise = args.noise
        self.settings = settings_of(args)
        self.epoch = 0

    def train_epoch(
        self, steps: list[Step], loss_of: Callable[[Critic, Batch], Tensor], span: tuple[float, float]
    ) -> float:
        """`span` is the stretch of the phase's learning-rate schedule, from 0 to 1, that this epoch covers."""
        self.critic.train()
        seed = 100 * self.args.seed + self.epoch
        torch.manual_seed(seed * self.processes + self.rank)
        batches = shuffled_batches(steps, self.args.batch * self.processes, seed)
        total = 0.0
        for number, batch in enumerate(batches):
            done = span[0] + (span[1] - span[0]) * (number + 0.5) / len(batches)
            for group in (group for optimizer in self.optimizers for group in optimizer.param_groups):
                group["lr"] = self.args.rate * min(done / 0.04, (1 + math.cos(math.pi * done)) / 2)
            with torch.autocast(self.device.type, torch.bfloat16, enabled=self.args.bfloat16):
                loss = loss_of(self.critic, augment(collate(batch[self.rank :: self.processes] or batch, self.device)))
            self.critic.zero_grad()
            torch.autograd.backward(loss)
            if self.processes > 1:
                average_gradients(self.critic)
            torch.nn.utils.clip_grad_norm_(self.critic.parameters(), 1, foreach=True)
            for optimizer in self.optimizers:
                optimizer.step()
            total += loss.item()
        self.epoch += 1
        return total / len(batches)

    def resume(self) -> None:
        path = self.args.out / "checkpoint.pt"
        if not path.exists():
            return
        state = load_checkpoint(path, self.settings)
        self.critic.load_state_dict(state["model"])
        for optimizer, saved in zip(self.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        self.epoch = state["epoch"]

    def save(self) -> None:
        optimizers = [optimizer.state_dict() for optimizer in self.optimizers]
        state = {"model": self.critic.state_dict(), "optimizers": optimizers, "epoch": self.epoch}
        save_weights(self.critic, self.args.out)
        save_checkpoint(state, self.args.out / "checkpoint.pt", self.settings)


def main() -> None:
    args = parse_arguments()
    torch.set_num_threads(args.threads)
    torch.manual_seed(0)
    cuda = torch.cuda.is_available()
    device = torch.device(f"cuda:{os.environ.get('LOCAL_RANK', 0)}" if cuda else "cpu")
    if "WORLD_SIZE" in os.environ:
        distributed.init_process_group("nccl" if cuda else "gloo")

    steps = [step for index in args.steps for step in load_steps(index)][:: args.every]
    good = [step for step in steps if step.tensors["outcome"] == 0]
    if len(good) in (0, len(steps)):
        sys.exit(f"Training needs steps that worked and steps that failed, but {len(good)} of {len(steps)} worked.")
    validation = {index.stem: load_steps(index) for index in args.validation}
    run = Run(load_weights(args.start_from) if args.start_from else new_critic(steps, args.variant), args, device)
    if run.critic.architecture.widths != widths_of(steps[0]):
        sys.exit(f"The steps were prepared for another model. Prepare them with --model {args.start_from}.")
    pretraining = 0 if args.start_from else args.pretrain_epochs
    run.resume()
    if run.epoch == 0 and run.rank == 0:
        for line in report_leaks(steps):
            print(line, flush=True)

    while run.epoch < pretraining + args.epochs:
        if run.epoch < pretraining:
            loss = run.train_epoch(good, phase_one_loss, (run.epoch / pretraining, (run.epoch + 1) / pretraining))
            report = [f"phase 1, epoch {run.epoch}: loss {loss:.3f}"]
        else:
            done = run.epoch - pretraining
            loss = run.train_epoch(steps, phase_two_loss, (done / args.epochs, (done + 1) / args.epochs))
            report = [f"phase 2, epoch {done + 1}: loss {loss:.3f}"]
            report += [f"  {name}: {summarise(run.critic, held)}" for name, held in validation.items()]
        # Each machine keeps its own checkpoint, so that all of them resume at the same epoch.
        if os.environ.get("LOCAL_RANK", "0") == "0":
            run.save()
            print("\n".join(report), flush=True)
    if distributed.is_initialized():
        distributed.destroy_process_group()


if __name__ == "__main__":
    main()
