"""Changes to a batch that leave its labels true, and cost far less than preparing the steps again."""

import torch

from training.data import Batch

LINE_DROPOUT = 0.08


def augment(batch: Batch) -> Batch:
    """Recolours both frames of a view alike, so that the encoder learns shapes. The numbers keep the true colours."""
    before, after = batch.inputs.before, batch.inputs.after
    device = before.device
    contrast = torch.empty(len(before), 1, 1, 1, device=device).uniform_(0.6, 1.3)
    contrast *= torch.where(torch.rand_like(contrast) < 0.25, -1, 1)
    channels = torch.randperm(3)
    mirrored = [3] if torch.rand(()) < 0.5 else []
    before, after = (
        ((views[:, channels].flip(mirrored) - 127.5) * contrast + 127.5).contiguous(memory_format=torch.channels_last)
        for views in (before, after)
    )
    lines = batch.present.lines & (torch.rand(batch.present.lines.shape, device=device) > LINE_DROPOUT)
    return batch._replace(
        inputs=batch.inputs._replace(before=before, after=after), present=batch.present._replace(lines=lines)
    )
